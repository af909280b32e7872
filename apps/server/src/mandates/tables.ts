import { index, integer, sqliteTable, text, unique } from "drizzle-orm/sqlite-core";

/** Every signed version. An agent's newest is its current one, unless it was signed under an earlier root. */
export const mandates = sqliteTable(
  "mandates",
  {
    /** The log index of the statement. */
    index: integer("idx").primaryKey(),
    agentId: text("agent_id").notNull(),
    version: integer("version").notNull(),
    /** The hash of the statement. */
    hash: text("hash").notNull(),
    /** Canonical JSON. */
    document: text("document").notNull(),
    signedAt: integer("signed_at").notNull(),
    signedBy: text("signed_by").notNull(),
    revokedAt: integer("revoked_at"),
  },
  (table) => [unique("mandates_by_version").on(table.agentId, table.version)],
);

/** What allowed calls have used of the rules' limits. */
export const charges = sqliteTable(
  "charges",
  {
    agentId: text("agent_id").notNull(),
    ruleId: text("rule_id").notNull(),
    time: integer("time").notNull(),
    /** Decimal text, or `null` where only calls are counted. */
    amount: text("amount"),
  },
  (table) => [index("charges_by_rule").on(table.agentId, table.ruleId, table.time)],
);

export type MandateRow = typeof mandates.$inferSelect;
export type ChargeRow = typeof charges.$inferSelect;
