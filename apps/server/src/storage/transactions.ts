import { SaysoError } from "@sayso/protocol";
import type { Transactions } from "../stores/transactions.ts";
import { DamageWatch, showsDamage } from "./damage.ts";
import { type Connection, isSqliteError } from "./sqlite.ts";

const FAILURES = new Map([
  ["FULL", "its disk is full"],
  ["BUSY", "another program has locked its database"],
  ["LOCKED", "another program has locked its database"],
  ["READONLY", "its database is read-only"],
  ["IOERR", "its disk refused a write, and may be full"],
  ["CANTOPEN", "its database cannot be opened"],
]);

export function sqliteTransactions(sqlite: Connection): Transactions {
  const begin = sqlite.prepare("BEGIN IMMEDIATE");
  const commit = sqlite.prepare("COMMIT");
  const dataVersion = sqlite.prepare("PRAGMA data_version").pluck();
  const totalChanges = sqlite.prepare("SELECT total_changes()").pluck();
  const damage = new DamageWatch(sqlite.name);
  let versionSeen = dataVersion.get();
  return {
    begin() {
      begin.run();
      const before = versionSeen;
      versionSeen = dataVersion.get();
      return { changedElsewhere: versionSeen !== before };
    },
    commit: () => void commit.run(),
    rollback() {
      if (sqlite.open && sqlite.inTransaction) sqlite.exec("ROLLBACK");
    },
    rowsChanged: () => totalChanges.get() as number,
    findDamage: () => damage.find(),
    storageFailure(cause) {
      if (showsDamage(cause)) return damage.record("is damaged", cause);
      const why = isSqliteError(cause) && FAILURES.get(cause.code.split("_")[1] ?? "");
      return why ? new SaysoError("storage_failed", `Sayso cannot record anything: ${why}.`, { cause }) : undefined;
    },
  };
}
