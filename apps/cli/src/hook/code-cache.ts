// A hook starts afresh for every tool call, and compiling is most of its work. Node 20 has no compile cache of its own.
import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

const DIGEST_BYTES = 128;
/** V8 compiles a function when it first runs, so the cache grows from the first few runs, and now and then after. */
const EARLY_SAVES = 4;
const LATER_SAVE_CHANCE = 1 / 128;
const UNUSED_MS = 30 * 24 * 3600 * 1000;

/** V8 checks neither its data nor which source it came from, and may crash on either. */
function digestOf(source: Buffer, body: Buffer): string {
  return hash("sha256", source) + hash("sha256", body);
}

/** The file is a digest, then the count of saves in one byte, then V8's data. */
function read(file: string, source: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(file);
    const body = bytes.subarray(DIGEST_BYTES);
    return digestOf(source, body) === bytes.toString("latin1", 0, DIGEST_BYTES) ? body : undefined;
  } catch {
    return undefined;
  }
}

function save(file: string, source: Buffer, script: Script, saves: number): void {
  try {
    const folder = dirname(file);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const other of readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - statSync(other).mtimeMs > UNUSED_MS) rmSync(other);
    }
    // The very first run also verifies the mandate's signature, which later ones would load for nothing.
    const body = Buffer.concat([Buffer.of(saves), ...(saves > 1 ? [script.createCachedData()] : [])]);
    writeFileSync(file, Buffer.concat([Buffer.from(digestOf(source, body)), body]), { mode: 0o600 });
  } catch {
    // Without a cache the hook is only slower.
  }
}

/** `require` for a bundle, with its compiled code kept in `folder` if there is one. */
export function requireCached(bundle: string, folder: string | undefined): unknown {
  const source = readFileSync(bundle);
  const file = folder && join(folder, `${process.version}-${process.arch}-${source.length}`);
  const body = file ? read(file, source) : undefined;
  const script = new Script(`(function (module, require) {${source}\n})`, {
    filename: bundle,
    cachedData: body && body.length > 1 ? body.subarray(1) : undefined,
  });
  const saves = (!script.cachedDataRejected && body?.[0]) || 0;
  if (file && (saves < EARLY_SAVES || Math.random() < LATER_SAVE_CHANCE)) {
    process.once("exit", () => save(file, source, script, Math.min(saves + 1, EARLY_SAVES)));
  }
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, require);
  return loaded.exports;
}
