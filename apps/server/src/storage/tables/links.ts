import type { Grant } from "@sayso/protocol";
import type { LinkKind } from "@sayso/protocol/api";
import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { PasskeyRow } from "../../stores/people.ts";

export const links = sqliteTable("links", {
  id: text("id").primaryKey(),
  kind: text("kind").$type<LinkKind>().notNull(),
  tokenHash: text("token_hash").unique(),
  personId: text("person_id").notNull(),
  personName: text("person_name"),
  grant: text("grant", { mode: "json" }).$type<Grant>(),
  createdBy: text("created_by"),
  expiresAt: integer("expires_at").notNull(),
  candidate: text("candidate", { mode: "json" }).$type<PasskeyRow>(),
});
