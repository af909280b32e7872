import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { SaysoError } from "@sayso/protocol";
import type { ServiceOptions } from "../open-service.ts";
import { showsDamage } from "../storage/damage.ts";
import { databaseFile } from "../storage/data-folder.ts";
import { rehearseRestore } from "./restore.ts";
import { InvalidBackup, seal } from "./seal.ts";
import { copyInto, SEALED_MARK, setMark, withDatabase } from "./store.ts";

function unrestorable(problem: string, cause: unknown): SaysoError {
  const message = `No backup was made, since \`sayso restore\` would refuse it: the service's data ${problem}.`;
  return new SaysoError("invalid_backup", `${message} Keep your earlier backups.`, { cause });
}

/** Writes a backup to a new file, and gives the number of log entries in it. Every key is in the database. */
export async function takeBackup(options: ServiceOptions, file: string): Promise<number> {
  const time = Date.now();
  // SQLite fills an empty file, so the keys are never readable by others, even for a moment.
  writeFileSync(file, "", { flag: "wx", mode: 0o600 });
  try {
    withDatabase(databaseFile(options.config.dataDir), { readonly: true }, (live) => copyInto(live, file));
    withDatabase(file, { readonly: false }, (copy) => setMark(copy, SEALED_MARK));
    await seal(file, time);
    return (await rehearseRestore(options, file, dirname(file))).entries;
  } catch (error) {
    if (showsDamage(error)) throw unrestorable("is damaged: SQLite cannot read it", error);
    throw error instanceof InvalidBackup ? unrestorable(error.problem, error) : error;
  }
}
