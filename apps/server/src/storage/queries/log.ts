import type { EntryType } from "@sayso/protocol";
import { and, between, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { LogStore, RootRow } from "../../stores/log.ts";
import type { Database } from "../database.ts";
import { calls, checkpoint, entries, logKey, roots, statements } from "../tables/log.ts";
import { prepareInsert } from "./prepare-insert.ts";

/** An erased call's row may stay for a while, as a blob of zeros. Every query that reads `calls` needs this. */
export const NOT_ERASED = "typeof(calls.text) = 'text'";

const prepareQueries = (db: Database) => ({
  insertEntry: prepareInsert(db, entries),
  insertCall: prepareInsert(db, calls),
  saveCheckpoint: db.$client.prepare("INSERT OR REPLACE INTO checkpoint VALUES (1, ?, ?)"),
  subtrees: db.$client.prepare<[number], Buffer>("SELECT subtrees FROM entries WHERE idx = ?").pluck(),
  entry: db.$client.prepare<[number], string>("SELECT body FROM entries WHERE idx = ?").pluck(),
  call: db.$client.prepare<[number], string>(`SELECT text FROM calls WHERE idx = ? AND ${NOT_ERASED}`).pluck(),
  callBytes: db.$client
    .prepare<[number], number>(`SELECT octet_length(text) FROM calls WHERE idx = ? AND ${NOT_ERASED}`)
    .pluck(),
});

export function currentRoot(db: Database): RootRow | undefined {
  return db.select().from(roots).orderBy(desc(roots.index)).limit(1).get();
}

/** Repeats the partial index's own condition, without which SQLite would not use it. */
export function ofRareType(...types: EntryType[]): SQL {
  return sql`${entries.type} <> 'decision' AND ${entries.type} <> 'outcome' AND ${inArray(entries.type, types)}`;
}

export function logStore(db: Database): LogStore {
  const queries = prepareQueries(db);
  return {
    readKey() {
      return db.select().from(logKey).get();
    },

    insertKey(key) {
      db.insert(logKey).values(key).run();
    },

    readCheckpoint() {
      return db.select().from(checkpoint).get();
    },

    saveCheckpoint(size, note) {
      queries.saveCheckpoint.run(size, note);
    },

    countEntries() {
      return (
        (db.select({ index: entries.index }).from(entries).orderBy(desc(entries.index)).limit(1).get()?.index ?? -1) + 1
      );
    },

    insertEntry(row) {
      queries.insertEntry(row);
    },

    readEntry(index) {
      return queries.entry.get(index);
    },

    readSubtrees(index) {
      return queries.subtrees.get(index);
    },

    insertCall(index, text) {
      queries.insertCall({ index, text });
    },

    readCallText(index) {
      return queries.call.get(index);
    },

    callBytes(index) {
      return queries.callBytes.get(index) ?? 0;
    },

    currentRoot() {
      return currentRoot(db);
    },

    rootAt(index) {
      return db
        .select()
        .from(roots)
        .where(between(roots.index, 0, index))
        .orderBy(desc(roots.index))
        .limit(1)
        .get();
    },

    insertRoot(row) {
      db.insert(roots).values(row).run();
    },

    insertStatement(row) {
      db.insert(statements).values(row).run();
    },

    findStatement(hash) {
      return db.select().from(statements).where(eq(statements.hash, hash)).get();
    },

    newestStatement(type) {
      return db
        .select()
        .from(statements)
        .where(eq(statements.type, type))
        .orderBy(desc(statements.index))
        .limit(1)
        .get();
    },

    newestEntryIndex(type) {
      return db
        .select({ index: entries.index })
        .from(entries)
        .where(ofRareType(type))
        .orderBy(desc(entries.index))
        .limit(1)
        .get()?.index;
    },

    rosterChanges(from, to) {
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
    },

    currentFingerprint() {
      const root = this.currentRoot();
      if (!root) throw new Error("Nobody has enrolled.");
      return root.fingerprint;
    },

    approvalIndexesOf(requestId, low, high) {
      const named = sql`instr(${entries.body}, ${requestId}) > 0`;
      return db
        .select({ index: statements.index })
        .from(statements)
        .innerJoin(entries, eq(entries.index, statements.index))
        .where(and(eq(statements.type, "approval"), between(statements.index, low, high), named))
        .all()
        .map(({ index }) => index);
    },
  };
}
