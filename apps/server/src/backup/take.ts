import { writeFileSync } from "node:fs";
import { databaseFile } from "../storage/data-folder.ts";
import { seal } from "./seal.ts";
import { copyInto, newestEntry, SEALED_MARK, setMark, withDatabase } from "./store.ts";

/** Writes a backup to a new file, and gives the number of log entries in it. Every key is in the database. */
export async function takeBackup(dataDir: string, file: string): Promise<number> {
  const time = Date.now();
  // SQLite fills an empty file, so the keys are never readable by others, even for a moment.
  writeFileSync(file, "", { flag: "wx", mode: 0o600 });
  withDatabase(databaseFile(dataDir), { readonly: true }, (live) => copyInto(live, file));
  const newest = withDatabase(file, { readonly: false }, (copy) => {
    setMark(copy, SEALED_MARK);
    return newestEntry(copy);
  });
  await seal(file, time);
  return (newest?.index ?? -1) + 1;
}
