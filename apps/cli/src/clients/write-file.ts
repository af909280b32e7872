import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { stateFolder } from "@sayso/client";
import { gitRoot, type Machine } from "./machine.ts";

/** Where a write to this path lands. A link stays a link, even one whose target is yet to be made. */
export function writeTarget(file: string): string {
  if (existsSync(file)) return realpathSync(file);
  const dangling = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return dangling ? resolve(realpathSync(dirname(file)), readlinkSync(file)) : file;
}

/** Readers see the old file or the new one, never a part. The owner stays, and the mode unless one is given. */
export function writeAtomically(file: string, text: string, mode?: number): void {
  const old = statSync(file, { throwIfNoEntry: false });
  // Renaming would get past a file that its owner made read-only.
  if (old) accessSync(file, constants.W_OK);
  mkdirSync(dirname(file), { recursive: true, mode: mode === 0o600 ? 0o700 : undefined });
  const finalMode = mode ?? old?.mode;
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, text, { flag: "wx", flush: true, mode: finalMode });
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    if (finalMode !== undefined) chmodSync(draft, finalMode);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Beside the file, unless that is in a git repository, where a copy of its secrets could be committed. */
export function writeBackup(file: string, text: string, { env, home }: Machine): string {
  const folder = gitRoot(dirname(file)) ? join(stateFolder({ ...env, HOME: home }), "backups") : dirname(file);
  const stem = join(folder, `${basename(file)}.${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}`);
  let backup = `${stem}.bak`;
  for (let copy = 2; existsSync(backup); copy++) backup = `${stem}.${copy}.bak`;
  writeAtomically(backup, text, 0o600);
  return backup;
}
