import { accessSync, constants, existsSync, mkdirSync, rmSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SaysoError } from "@sayso/protocol";
import { WAY_BACK } from "./damage.ts";
import { openSqlite } from "./sqlite.ts";

/** `statfs` types on which SQLite's shared memory and locks cannot be relied on. */
const SHARED_FILE_SYSTEMS = new Map([
  [0x6969, "NFS"],
  [0x01021997, "9p"],
  [0x65735546, "FUSE or virtiofs"],
  [0xff534d42, "CIFS"],
  [0xfe534d42, "SMB"],
]);

const PAGE_BYTES = 4096;
/** Outlasts the database, so that a lost one is not mistaken for a first start. */
const USED_MARK = "sayso.used";

export function databaseFile(dataDir: string): string {
  return join(dataDir, "sayso.db");
}

/** Creates the folder for this user alone, and proves that it and its database can be written. */
export function prepareDataFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const probe = join(dataDir, `.write-test-${process.pid}`);
    writeFileSync(probe, "");
    rmSync(probe);
    if (existsSync(databaseFile(dataDir))) accessSync(databaseFile(dataDir), constants.R_OK | constants.W_OK);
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

/**
 * Starting as new would give the service to whoever opens the owner's link. This only looks at sizes, since SQLite
 * takes an emptied file for a new database, and deletes its write-ahead log.
 */
export function refuseLostDatabase(dataDir: string): void {
  const file = databaseFile(dataDir);
  const [size, logSize = 0] = [file, `${file}-wal`].map((path) => statSync(path, { throwIfNoEntry: false })?.size);
  const wasUsed = existsSync(join(dataDir, USED_MARK)) || logSize > 0;
  const refuse = (how: string): never => {
    const afresh = "To start afresh instead, with new passkeys and agent keys, choose an empty SAYSO_DATA_DIR.";
    throw new SaysoError("data_folder_unusable", `${file} ${how}. ${WAY_BACK} ${afresh}`);
  };
  if (size === undefined) {
    if (wasUsed) refuse("is missing, but a service has run on this folder");
  } else if (size < PAGE_BYTES) refuse(size === 0 ? "is empty" : "is cut short");
  else if (size === PAGE_BYTES && logSize === 0 && wasUsed) refuse("has lost its tables");
}

export function markDataFolderUsed(dataDir: string): void {
  const mark = join(dataDir, USED_MARK);
  if (!existsSync(mark)) writeFileSync(mark, "Sayso will not start as new in a folder that has this file.\n");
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
