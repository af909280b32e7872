// The Python package, with the gate's script inside. A wheel is a zip file, so building it needs no Python.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { manifest, root } from "../run.js";
import { noticesFor } from "./notices.js";

const INFO = `sayso-${manifest.version}.dist-info`;
const METADATA = `Metadata-Version: 2.1
Name: sayso
Version: ${manifest.version}
Summary: Runs a function only when Sayso allows the call
License: MIT
Requires-Python: >=3.10
`;
const WHEEL = "Wheel-Version: 1.0\nGenerator: sayso\nRoot-Is-Purelib: true\nTag: py3-none-any\n";

/** @type {(bytes: Uint8Array, encoding: "hex" | "base64url") => string} */
const sha256 = (bytes, encoding) => createHash("sha256").update(bytes).digest(encoding);
/** @type {(path: string) => Buffer} */
const read = (path) => readFileSync(join(root, path));

/**
 * A wheel's name holds its version, so the service also offers a page for `pip install --find-links`.
 * @returns {void}
 */
export function packWheel() {
  const sources = readdirSync(join(root, "python/sayso")).filter((name) => /\.(py|typed)$/.test(name));
  /** @type {Record<string, Uint8Array>} */
  const files = {
    ...Object.fromEntries(sources.sort().map((name) => [`sayso/${name}`, read(`python/sayso/${name}`)])),
    "sayso/_programs/sayso.cjs": read("dist/sayso.cjs"),
    "sayso/_programs/commands/gate.cjs": read("dist/commands/gate.cjs"),
    [`${INFO}/LICENSE`]: read("LICENSE"),
    [`${INFO}/THIRD-PARTY-NOTICES.txt`]: Buffer.from(noticesFor(["apps/cli"], ["@sayso/server"])),
    [`${INFO}/METADATA`]: Buffer.from(METADATA),
    [`${INFO}/WHEEL`]: Buffer.from(WHEEL),
  };
  const rows = Object.entries(files).map(
    ([path, bytes]) => `${path},sha256=${sha256(bytes, "base64url")},${bytes.length}`,
  );
  files[`${INFO}/RECORD`] = Buffer.from([...rows, `${INFO}/RECORD,,`, ""].join("\n"));

  const name = `sayso-${manifest.version}-py3-none-any.whl`;
  // The same sources give the same bytes, so a lockfile's checksum outlasts a rebuild.
  const wheel = zipSync(files, { mtime: new Date(2000, 0, 1) });
  writeFileSync(join(root, "dist/web/client", name), wheel);
  writeFileSync(
    join(root, "dist/web/client/python.html"),
    `<!DOCTYPE html>\n<title>Sayso for Python</title>\n<a href="${name}#sha256=${sha256(wheel, "hex")}">${name}</a>\n`,
  );
}
