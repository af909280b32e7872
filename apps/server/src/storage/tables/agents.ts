import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const agents = sqliteTable("agents", {
  id: text("id").primaryKey(),
  name: text("name").notNull(),
  keyHash: text("key_hash"),
  createdAt: integer("created_at").notNull(),
  revokedAt: integer("revoked_at"),
  languages: text("languages", { mode: "json" }).$type<number[]>(),
  clientVersion: text("client_version"),
  contained: integer("contained", { mode: "boolean" }),
  labels: text("labels", { mode: "json" }).$type<string[]>().notNull().default([]),
  keyGivenTo: text("key_given_to"),
});

export const freezes = sqliteTable("freezes", {
  /** An agent's id, or `*` for all. The two kinds are set and lifted separately. */
  scope: text("scope").primaryKey(),
});
