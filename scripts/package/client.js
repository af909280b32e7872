// The package for an agent's machine: the same programs and library, without the service, so it has no dependencies.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "tar";
import { manifest, root } from "../run.js";
import { noticesFor } from "./notices.js";

const HOST_COMMANDS = ["serve", "backup", "restore", "recover"];
const KEPT_FIELDS = [
  "name",
  "version",
  "license",
  "type",
  "engines",
  "bin",
  "exports",
  "peerDependencies",
  "peerDependenciesMeta",
];
const NOT_FOR_CLIENTS = /^dist[\\/](web|\.|THIRD)/;

/**
 * @param {string} name
 * @returns {string}
 */
function hostOnly(name) {
  const message = `This is Sayso's client package. Run \`sayso ${name}\` on the service's host, which has the whole one.`;
  return `exports.usage = ${JSON.stringify(message)};
exports.run = async () => {
  throw Object.assign(new Error(exports.usage), { name: "SaysoError", code: "client_only" });
};
`;
}

/**
 * It goes among the web app's files, so the service offers it at /client/sayso-client.tgz.
 * @returns {Promise<void>}
 */
export async function packClient() {
  const scratch = mkdtempSync(join(root, "node_modules/.sayso-client-"));
  const folder = join(scratch, "package");
  try {
    cpSync(join(root, "dist"), join(folder, "dist"), {
      recursive: true,
      filter: (file) => !NOT_FOR_CLIENTS.test(file.slice(root.length)),
    });
    cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
    for (const name of HOST_COMMANDS) writeFileSync(join(folder, "dist/commands", `${name}.cjs`), hostOnly(name));
    writeFileSync(join(folder, "dist/THIRD-PARTY-NOTICES.txt"), noticesFor(["apps/cli"], ["@sayso/server"]));
    const fields = Object.fromEntries(Object.entries(manifest).filter(([field]) => KEPT_FIELDS.includes(field)));
    const description = "Sayso's proxy, hook and library, for an agent's machine";
    writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...fields, description }, null, 2)}\n`);

    mkdirSync(join(root, "dist/web/client"), { recursive: true });
    const file = join(root, "dist/web/client/sayso-client.tgz");
    // The same sources give the same bytes, so a lockfile's checksum outlasts a rebuild.
    await create({ file, cwd: scratch, gzip: true, portable: true, mtime: new Date("2000-01-01"), jobs: 1 }, [
      "package",
    ]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
