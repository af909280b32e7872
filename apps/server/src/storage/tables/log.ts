import type { EntryType, StatementType, TrustRoot } from "@sayso/protocol";
import { sql } from "drizzle-orm";
import { blob, index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const logKey = sqliteTable("log_key", {
  name: text("name").primaryKey(),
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
    body: text("body").notNull(),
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
