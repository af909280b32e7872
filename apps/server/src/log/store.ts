import type { EntryType, StatementType } from "@sayso/protocol";
import { and, between, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Database } from "../storage/database.ts";
import { prepared, prepareInsert } from "../storage/prepared.ts";
import { calls, checkpoint, entries, logKey, roots, statements } from "./tables.ts";

export type RootRow = typeof roots.$inferSelect;
export type StatementRow = typeof statements.$inferSelect;

/** An erased call's row may stay for a while, as a blob of zeros. Every query that reads `calls` needs this. */
export const NOT_ERASED = "typeof(calls.text) = 'text'";

const queries = prepared((db) => ({
  insertEntry: prepareInsert(db, entries),
  insertCall: prepareInsert(db, calls),
  saveCheckpoint: db.$client.prepare("INSERT OR REPLACE INTO checkpoint VALUES (1, ?, ?)"),
  subtrees: db.$client.prepare<[number], Buffer>("SELECT subtrees FROM entries WHERE idx = ?").pluck(),
  entry: db.$client.prepare<[number], string>("SELECT body FROM entries WHERE idx = ?").pluck(),
  call: db.$client.prepare<[number], string>(`SELECT text FROM calls WHERE idx = ? AND ${NOT_ERASED}`).pluck(),
  callBytes: db.$client
    .prepare<[number], number>(`SELECT octet_length(text) FROM calls WHERE idx = ? AND ${NOT_ERASED}`)
    .pluck(),
}));

export function readLogKey(db: Database): typeof logKey.$inferSelect | undefined {
  return db.select().from(logKey).get();
}

export function insertLogKey(db: Database, key: typeof logKey.$inferSelect): void {
  db.insert(logKey).values(key).run();
}

export function readCheckpoint(db: Database): { size: number; note: string } | undefined {
  return db.select().from(checkpoint).get();
}

export function saveCheckpoint(db: Database, size: number, note: string): void {
  queries(db).saveCheckpoint.run(size, note);
}

export function countEntries(db: Database): number {
  return (
    (db.select({ index: entries.index }).from(entries).orderBy(desc(entries.index)).limit(1).get()?.index ?? -1) + 1
  );
}

export function insertEntry(db: Database, row: typeof entries.$inferSelect): void {
  queries(db).insertEntry(row);
}

export function readEntry(db: Database, index: number): string | undefined {
  return queries(db).entry.get(index);
}

export function readSubtrees(db: Database, index: number): Buffer | undefined {
  return queries(db).subtrees.get(index);
}

export function insertCall(db: Database, index: number, text: string): void {
  queries(db).insertCall({ index, text });
}

/** `undefined` once erased. */
export function readCallText(db: Database, index: number): string | undefined {
  return queries(db).call.get(index);
}

/** Without reading the text. 0 once erased. */
export function callBytes(db: Database, index: number): number {
  return queries(db).callBytes.get(index) ?? 0;
}

export function currentRoot(db: Database): RootRow | undefined {
  return db.select().from(roots).orderBy(desc(roots.index)).limit(1).get();
}

export function rootAt(db: Database, index: number): RootRow | undefined {
  return db
    .select()
    .from(roots)
    .where(between(roots.index, 0, index))
    .orderBy(desc(roots.index))
    .limit(1)
    .get();
}

export function insertRoot(db: Database, row: RootRow): void {
  db.insert(roots).values(row).run();
}

export function insertStatement(db: Database, row: StatementRow): void {
  db.insert(statements).values(row).run();
}

export function findStatement(db: Database, hash: string): StatementRow | undefined {
  return db.select().from(statements).where(eq(statements.hash, hash)).get();
}

export function newestStatement(db: Database, type: StatementType): StatementRow | undefined {
  return db.select().from(statements).where(eq(statements.type, type)).orderBy(desc(statements.index)).limit(1).get();
}

/** Repeats the partial index's own condition, without which SQLite would not use it. */
export function ofRareType(...types: EntryType[]): SQL {
  return sql`${entries.type} <> 'decision' AND ${entries.type} <> 'outcome' AND ${inArray(entries.type, types)}`;
}

export function newestEntryIndex(db: Database, type: EntryType): number | undefined {
  return db
    .select({ index: entries.index })
    .from(entries)
    .where(ofRareType(type))
    .orderBy(desc(entries.index))
    .limit(1)
    .get()?.index;
}

/** The entries in a range that add, change or remove a person or a passkey. */
export function rosterChanges(db: Database, from: number, to: number): number[] {
  const signed = db
    .select({ index: statements.index })
    .from(statements)
    .where(and(inArray(statements.type, ["passkey", "role"]), between(statements.index, from, to)))
    .all();
  const removals = db
    .select({ index: entries.index })
    .from(entries)
    .where(and(ofRareType("person_removed", "passkey_removed"), between(entries.index, from, to)))
    .all();
  return [...signed, ...removals].map(({ index }) => index);
}

/** For code that only a signed-in person reaches, so that there is a root. */
export function currentFingerprint(db: Database): string {
  const root = currentRoot(db);
  if (!root) throw new Error("Nobody has enrolled.");
  return root.fingerprint;
}
