import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text, unique } from "drizzle-orm/sqlite-core";

export const mandates = sqliteTable(
  "mandates",
  {
    index: integer("idx").primaryKey(),
    agentId: text("agent_id").notNull(),
    version: integer("version").notNull(),
    hash: text("hash").notNull(),
    document: text("document").notNull(),
    signedAt: integer("signed_at").notNull(),
    signedBy: text("signed_by").notNull(),
    revokedAt: integer("revoked_at"),
  },
  (table) => [
    unique("mandates_by_version").on(table.agentId, table.version),
    // Holds all that a list of agents shows, so that listing them reads no document.
    index("mandates_summary").on(
      table.agentId,
      table.version,
      table.revokedAt,
      sql`document ->> 'name'`,
      sql`document ->> 'expiresAt'`,
    ),
  ],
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
