import { closeSync, mkdirSync, openSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SaysoError } from "@sayso/protocol";
import { openSqlite } from "./sqlite.ts";

/** `statfs` types on which SQLite's shared memory and locks cannot be relied on. */
const SHARED_FILE_SYSTEMS = new Map([
  [0x6969, "NFS"],
  [0x01021997, "9p"],
  [0x65735546, "FUSE or virtiofs"],
  [0xff534d42, "CIFS"],
  [0xfe534d42, "SMB"],
]);

export function databaseFile(dataDir: string): string {
  return join(dataDir, "sayso.db");
}

/** Creates the folder and the database file for this user alone, and proves that both can be written. */
export function prepareDataFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const probe = join(dataDir, `.write-test-${process.pid}`);
    writeFileSync(probe, "");
    rmSync(probe);
    closeSync(openSync(databaseFile(dataDir), "a", 0o600));
  } catch (cause) {
    const user = process.getuid ? `uid ${process.getuid()}` : "this user";
    throw new SaysoError(
      "data_folder_unusable",
      `SAYSO_DATA_DIR: ${dataDir} cannot be written by ${user} (${(cause as NodeJS.ErrnoException).code}). ` +
        `Give the folder and its files to ${user}, or choose another.`,
      { cause },
    );
  }
}

export function sharedFileSystemOf(dataDir: string): string | undefined {
  return process.platform === "linux" ? SHARED_FILE_SYSTEMS.get(statfsSync(dataDir).type) : undefined;
}

/** Keeps a second service off the folder, and returns the release. The system drops the lock if this process dies. */
export function lockDataFolder(dataDir: string): () => void {
  const lock = openSqlite(join(dataDir, "sayso.lock"), { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
  } catch (cause) {
    lock.close();
    throw new SaysoError("data_folder_in_use", `Another Sayso is running on ${dataDir}. Stop it first.`, { cause });
  }
  return () => lock.close();
}
