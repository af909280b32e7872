import { SaysoError, sha256Hex } from "@sayso/protocol";
import { Frontier, leafHash } from "@sayso/verify/log";
import { type OpenService, openService, type ServiceOptions } from "../open-service.ts";
import { databaseFile } from "../storage/data-folder.ts";
import { type Connection, isSqliteError } from "../storage/sqlite.ts";
import { InvalidBackup } from "./seal.ts";
import { allCalls, allEntries, isIntact, logName, setMark, withDatabase } from "./store.ts";

function checkContents(sqlite: Connection): void {
  if (!isIntact(sqlite)) throw new InvalidBackup("is damaged: SQLite's own check fails");
  if (!logName(sqlite)) throw new InvalidBackup("has no log key");
  const tree = new Frontier();
  for (const { index, body, subtrees } of allEntries(sqlite)) {
    if (index !== tree.size) throw new InvalidBackup(`is damaged: log entry ${tree.size} is missing`);
    if (!Buffer.concat(tree.append(leafHash(body))).equals(subtrees))
      throw new InvalidBackup(`is damaged: log entry ${index} was changed`);
  }
  for (const { index, text, hash } of allCalls(sqlite)) {
    if (sha256Hex(text) !== hash) throw new InvalidBackup(`is damaged: the call of log entry ${index} was changed`);
  }
}

/** Hashes the whole log again, then opens it, which migrates it and compares its tree with the signed checkpoint. */
export async function openChecked(options: ServiceOptions): Promise<OpenService> {
  try {
    withDatabase(databaseFile(options.config.dataDir), { readonly: false }, (sqlite) => {
      checkContents(sqlite);
      setMark(sqlite, 0);
    });
    const service = await openService(options);
    if ((service.stores.log.currentRoot()?.root.logKey ?? service.log.key.text) === service.log.key.text)
      return service;
    await service.close();
    throw new InvalidBackup("is damaged: its signing key is not the one that its fingerprint names");
  } catch (error) {
    if (isSqliteError(error)) throw new InvalidBackup(`cannot be read as Sayso's data (${error.message})`, error);
    if (!(error instanceof SaysoError)) throw error;
    if (error.code === "database_too_new") {
      throw new SaysoError(error.code, "The backup was written by a newer Sayso. Upgrade first. Nothing was changed.");
    }
    // With a cause it is the disk that failed, and not the backup.
    throw error.code === "storage_failed" && !error.cause
      ? new InvalidBackup("is damaged: its log does not match its signed checkpoint", error)
      : error;
  }
}
