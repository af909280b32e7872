import type { EntryType, StatementType, TrustRoot } from "@sayso/protocol";
import { sql } from "drizzle-orm";
import { blob, index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const logKey = sqliteTable("log_key", {
  name: text("name").primaryKey(),
  /** Ed25519, PKCS #8 DER. */
  privateKey: blob("private_key", { mode: "buffer" }).notNull(),
});

/** One row: the newest signed checkpoint. */
export const checkpoint = sqliteTable("checkpoint", {
  id: integer("id").primaryKey(),
  size: integer("size").notNull(),
  note: text("note").notNull(),
});

export const entries = sqliteTable(
  "entries",
  {
    index: integer("idx").primaryKey(),
    type: text("type").$type<EntryType>().notNull(),
    time: integer("time").notNull(),
    /** The exact text that was hashed. */
    body: text("body").notNull(),
    /** The hashes of the subtrees that end at this entry, 32 bytes each, the leaf first. */
    subtrees: blob("subtrees", { mode: "buffer" }).notNull(),
  },
  // Leaves out the entries that every call makes, so that they do not pay for it.
  (table) => [index("entries_by_type").on(table.type).where(sql`type <> 'decision' AND type <> 'outcome'`)],
);

/** Canonical call texts, beside the log so that they can be erased. The key is the entry that first needed one. */
export const calls = sqliteTable("calls", {
  index: integer("idx").primaryKey(),
  text: text("text").notNull(),
});

/** The newest row is in force. There is more than one only after a recovery. */
export const roots = sqliteTable("roots", {
  index: integer("idx").primaryKey(),
  fingerprint: text("fingerprint").notNull(),
  root: text("root", { mode: "json" }).$type<TrustRoot>().notNull(),
});

export const statements = sqliteTable(
  "statements",
  {
    index: integer("idx").primaryKey(),
    hash: text("hash").notNull().unique(),
    type: text("type").$type<StatementType>().notNull(),
    personId: text("person_id").notNull(),
  },
  (table) => [index("statements_by_type").on(table.type)],
);
