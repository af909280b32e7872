// The next event may reach another gate, so a decision's nonce waits in a file until the tool's outcome is known.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256Hex } from "@sayso/protocol";

const KEPT_MS = 24 * 3600 * 1000;
const SWEEP_CHANCE = 1 / 200;

const folderIn = (stateFolder: string): string => join(stateFolder, "runs-v1");
const fileFor = (stateFolder: string, id: string): string => join(folderIn(stateFolder), sha256Hex(id));

/** No outcome comes for a call that Claude Code itself refused, or that ended with it. */
export function forgetOldUses(stateFolder: string): void {
  for (const name of readdirSync(folderIn(stateFolder))) {
    const file = join(folderIn(stateFolder), name);
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > KEPT_MS) rmSync(file, { force: true });
  }
}

export function awaitOutcome(stateFolder: string, id: string, nonce: string): void {
  try {
    mkdirSync(folderIn(stateFolder), { recursive: true, mode: 0o700 });
    writeFileSync(fileFor(stateFolder, id), nonce);
    if (Math.random() < SWEEP_CHANCE) forgetOldUses(stateFolder);
  } catch {
    // A read-only home costs the outcome, not the call.
  }
}

export function isAwaited(stateFolder: string, id: string): boolean {
  return existsSync(fileFor(stateFolder, id));
}

/** The nonce that allowed this tool use, if the hook judged it. */
export function takeAwaited(stateFolder: string, id: string): string | undefined {
  try {
    const nonce = readFileSync(fileFor(stateFolder, id), "utf8");
    rmSync(fileFor(stateFolder, id));
    return nonce;
  } catch {
    return undefined;
  }
}
