import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { SaysoError, sha256Hex } from "@sayso/protocol";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { showsDamage, WAY_BACK } from "./damage.ts";
import { type Connection, isSqliteError, openSqlite } from "./sqlite.ts";

export type Database = BetterSQLite3Database & { $client: Connection };

/** Waiting for a lock stops the whole process, so the wait is short and the batch then fails closed. */
const LOCK_WAIT_MS = 1000;

export function openDatabase(file: string, migrationsFolder: string): Database {
  // For this user alone from the start. SQLite gives its other files the same mode.
  if (!existsSync(file)) writeFileSync(file, "", { flag: "wx", mode: 0o600 });
  const sqlite = openSqlite(file, { timeout: LOCK_WAIT_MS });
  try {
    sqlite.pragma("journal_mode = WAL");
    sqlite.pragma("synchronous = FULL");
    // On macOS only this reaches the disk itself.
    sqlite.pragma("fullfsync = ON");
    sqlite.pragma("secure_delete = ON");
    sqlite.pragma("journal_size_limit = 67108864");
    const db = drizzle(sqlite);
    bringUpToDate(db, file, migrationsFolder);
    return db;
  } catch (cause) {
    sqlite.close();
    if (!isSqliteError(cause)) throw cause;
    const advice = showsDamage(cause) ? ` ${WAY_BACK}` : "";
    throw new SaysoError("data_folder_unusable", `${file} cannot be opened: ${cause.message}.${advice}`, { cause });
  }
}

function bringUpToDate(db: Database, file: string, migrationsFolder: string): void {
  const known = readMigrationFiles({ migrationsFolder }).length;
  const applied = migrationsApplied(db.$client);
  if (applied > known) {
    throw new SaysoError(
      "database_too_new",
      `${file} was written by a newer Sayso (schema ${applied}; this one knows ${known}). Upgrade, or restore a backup.`,
    );
  }
  if (applied === known) return;
  if (applied > 0) {
    const copy = `${file}.schema-${applied}-${Date.now()}.backup`;
    db.$client.prepare("VACUUM INTO ?").run(copy);
    chmodSync(copy, 0o600);
  }
  db.$client.function("sha256_hex", (text) => sha256Hex(String(text)));
  migrate(db, { migrationsFolder });
}

export function migrationsApplied(sqlite: Connection): number {
  const hasTable = sqlite.prepare("SELECT 1 FROM sqlite_master WHERE name = '__drizzle_migrations'").get();
  return hasTable ? (sqlite.prepare("SELECT count(*) FROM __drizzle_migrations").pluck().get() as number) : 0;
}
