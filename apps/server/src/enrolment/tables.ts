import type { Grant } from "@sayso/protocol";
import type { LinkKind } from "@sayso/protocol/api";
import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { PasskeyRow } from "../people/tables.ts";

/** One-time enrolment links. A row is deleted once its passkey is in force. */
export const links = sqliteTable("links", {
  id: text("id").primaryKey(),
  kind: text("kind").$type<LinkKind>().notNull(),
  /** SHA-256 of the token. `null` once it has been used. */
  tokenHash: text("token_hash").unique(),
  /** Whose passkey it makes: a new id, except for a device link. */
  personId: text("person_id").notNull(),
  personName: text("person_name"),
  grant: text("grant", { mode: "json" }).$type<Grant>(),
  /** `null` when it was made on the host. */
  createdBy: text("created_by"),
  expiresAt: integer("expires_at").notNull(),
  /** The passkey that awaits endorsement. */
  candidate: text("candidate", { mode: "json" }).$type<PasskeyRow>(),
});

export type LinkRow = typeof links.$inferSelect;
