import type { Grant, Passkey } from "@sayso/protocol";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const people = sqliteTable("people", {
  id: text("id").primaryKey(),
  name: text("name").notNull(),
  grant: text("grant", { mode: "json" }).$type<Grant>().notNull(),
  createdAt: integer("created_at").notNull(),
  removedAt: integer("removed_at"),
});

export const passkeys = sqliteTable(
  "passkeys",
  {
    id: text("id").primaryKey(),
    personId: text("person_id").notNull(),
    algorithm: text("algorithm").$type<Passkey["algorithm"]>().notNull(),
    publicKey: text("public_key").notNull(),
    coseKey: text("cose_key").notNull(),
    origin: text("origin").notNull(),
    transports: text("transports", { mode: "json" }).$type<string[]>().notNull(),
    label: text("label").notNull(),
    createdAt: integer("created_at").notNull(),
    lastUsedAt: integer("last_used_at"),
    removedAt: integer("removed_at"),
  },
  (table) => [index("passkeys_by_person").on(table.personId)],
);

export const signIns = sqliteTable("sign_ins", {
  tokenHash: text("token_hash").primaryKey(),
  passkeyId: text("passkey_id").notNull(),
  linkId: text("link_id"),
  expiresAt: integer("expires_at").notNull(),
});
