import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** One row for each signature, however many agents it names. */
export const mandateTexts = sqliteTable(
  "mandate_texts",
  {
    index: integer("idx").primaryKey(),
    hash: text("hash").notNull(),
    digest: text("digest").notNull(),
    agentCount: integer("agent_count").notNull(),
    label: text("label"),
    signedAt: integer("signed_at").notNull(),
    signedBy: text("signed_by").notNull(),
    document: text("document").notNull(),
  },
  (table) => [
    // Holds all that a list of agents shows, so that listing them reads no document.
    index("mandate_summaries").on(table.index, table.digest, sql`document ->> 'name'`, sql`document ->> 'expiresAt'`),
    index("mandates_by_label").on(table.label),
  ],
);

export const mandateVersions = sqliteTable(
  "mandate_versions",
  {
    agentId: text("agent_id").notNull(),
    version: integer("version").notNull(),
    index: integer("idx").notNull(),
    revokedAt: integer("revoked_at"),
  },
  (table) => [primaryKey({ columns: [table.agentId, table.version] })],
);

export const charges = sqliteTable(
  "charges",
  {
    agentId: text("agent_id").notNull(),
    ruleId: text("rule_id").notNull(),
    time: integer("time").notNull(),
    amount: text("amount"),
  },
  (table) => [index("charges_by_rule").on(table.agentId, table.ruleId, table.time)],
);
