import type { EntryType } from "@sayso/protocol";
import { NOT_ERASED } from "../storage/queries/log.ts";
import { type Connection, openSqlite } from "../storage/sqlite.ts";

// These read databases of any schema version without migrating them, so they name only what version 1 has.

/** The header's mark on a snapshot that must end with a seal: "Says". */
export const SEALED_MARK = 0x53617973;

export interface StoredEntry {
  index: number;
  body: string;
  subtrees: Buffer;
}

export function withDatabase<Result>(
  file: string,
  options: { readonly: boolean },
  use: (sqlite: Connection) => Result,
): Result {
  const sqlite = openSqlite(file, { ...options, fileMustExist: true });
  try {
    return use(sqlite);
  } finally {
    sqlite.close();
  }
}

/** One read transaction, so it holds what is still in the write-ahead log, and writers do not wait. */
export function copyInto(sqlite: Connection, file: string): void {
  sqlite.prepare("VACUUM INTO ?").run(file);
}

export function setMark(sqlite: Connection, mark: number): void {
  sqlite.pragma(`application_id = ${mark}`);
}

export function isIntact(sqlite: Connection): boolean {
  return sqlite.pragma("integrity_check(1)", { simple: true }) === "ok";
}

export function allEntries(sqlite: Connection): Iterable<StoredEntry> {
  return sqlite.prepare<[], StoredEntry>('SELECT idx AS "index", body, subtrees FROM entries ORDER BY idx').iterate();
}

export function allCalls(sqlite: Connection): Iterable<{ index: number; text: string; hash: string }> {
  const query = `SELECT idx AS "index", text, json_extract(body, '$.callHash') AS hash
    FROM calls JOIN entries USING (idx) WHERE type IN ('decision', 'hold') AND ${NOT_ERASED}`;
  return sqlite.prepare<[], { index: number; text: string; hash: string }>(query).iterate();
}

export function logName(sqlite: Connection): string | undefined {
  return sqlite.prepare<[], string>("SELECT name FROM log_key").pluck().get();
}

export function newestEntry(sqlite: Connection): { index: number; time: number } | undefined {
  return sqlite
    .prepare<[], { index: number; time: number }>('SELECT idx AS "index", time FROM entries ORDER BY idx DESC LIMIT 1')
    .get();
}

export function newestRestoreTime(sqlite: Connection): number {
  const query = "SELECT max(time) FROM entries WHERE type <> 'decision' AND type <> 'outcome' AND type = 'restored'";
  return sqlite.prepare<[], number | null>(query).pluck().get() ?? 0;
}

export function subtreesAt(sqlite: Connection, index: number): Buffer | undefined {
  return sqlite.prepare<[number], Buffer>("SELECT subtrees FROM entries WHERE idx = ?").pluck().get(index);
}

export function entriesFrom(sqlite: Connection, index: number, types: EntryType[]): Iterable<string> {
  const query = "SELECT body FROM entries WHERE idx >= ? AND type IN (SELECT value FROM json_each(?)) ORDER BY idx";
  return sqlite.prepare<[number, string], string>(query).pluck().iterate(index, JSON.stringify(types));
}

/** Agents, people and passkeys by id. */
export function namesIn(sqlite: Connection): Map<string, string> {
  const query =
    "SELECT id, name FROM agents UNION ALL SELECT id, name FROM people UNION ALL SELECT id, label FROM passkeys";
  return new Map(sqlite.prepare<[], [string, string]>(query).raw().all());
}
