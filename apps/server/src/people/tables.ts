import type { Grant, Passkey } from "@sayso/protocol";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Removed people and passkeys keep their rows, since history names them. */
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
    /** SubjectPublicKeyInfo in base64url, as the log has it. */
    publicKey: text("public_key").notNull(),
    /** The same key as the authenticator gave it, in base64url. */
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
  /** SHA-256 of the cookie. */
  tokenHash: text("token_hash").primaryKey(),
  passkeyId: text("passkey_id").notNull(),
  /** Set until the passkey that was made with this link is endorsed. Until then the cookie opens nothing. */
  linkId: text("link_id"),
  expiresAt: integer("expires_at").notNull(),
});

export type PersonRow = typeof people.$inferSelect;
export type PasskeyRow = typeof passkeys.$inferSelect;
export type SignInRow = typeof signIns.$inferSelect;
