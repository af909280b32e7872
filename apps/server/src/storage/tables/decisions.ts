import type { Cause, Outcome } from "@sayso/protocol";
import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

export const decisions = sqliteTable(
  "decisions",
  {
    index: integer("idx").primaryKey(),
    agentId: text("agent_id").notNull(),
    time: integer("time").notNull(),
    server: text("server").notNull(),
    tool: text("tool").notNull(),
    verdict: text("verdict").$type<"allow" | "deny" | "hold">().notNull(),
    cause: text("cause").$type<Cause>(),
    callHash: text("call_hash").notNull(),
    nonce: text("nonce"),
    requestId: text("request_id"),
    reason: text("reason").notNull(),
    outcome: text("outcome").$type<Outcome>(),
  },
  (table) => [
    uniqueIndex("decisions_by_nonce").on(table.agentId, table.nonce),
    index("decisions_by_agent").on(table.agentId),
    index("decisions_by_tool").on(table.tool),
    index("decisions_by_time").on(table.time),
    // These two leave out calls that a mandate allowed, so that those do not pay for them.
    index("decisions_by_verdict").on(table.verdict).where(sql`verdict <> 'allow'`),
    index("decisions_by_request").on(table.requestId).where(sql`request_id IS NOT NULL`),
  ],
);
