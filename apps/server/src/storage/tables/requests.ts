import type { Closure } from "@sayso/protocol";
import type { HeldRequest, RequestState } from "@sayso/protocol/api";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const requests = sqliteTable(
  "requests",
  {
    index: integer("idx").primaryKey(),
    id: text("id").notNull().unique(),
    agentId: text("agent_id").notNull(),
    server: text("server").notNull(),
    tool: text("tool").notNull(),
    callHash: text("call_hash").notNull(),
    identity: text("identity"),
    state: text("state").$type<RequestState>().notNull(),
    reason: text("reason").notNull(),
    rules: text("rules", { mode: "json" }).$type<string[]>().notNull(),
    marks: text("marks", { mode: "json" }).$type<HeldRequest["marks"]>().notNull(),
    approvalsNeeded: integer("approvals_needed").notNull(),
    editHash: text("edit_hash"),
    editIndex: integer("edit_idx"),
    createdAt: integer("created_at").notNull(),
    openUntil: integer("open_until").notNull(),
    expiresAt: integer("expires_at").notNull(),
    closedAt: integer("closed_at"),
    closedIndex: integer("closed_idx"),
    closure: text("closure").$type<Closure>(),
    deniedBy: text("denied_by"),
    note: text("note"),
    response: text("response"),
    runId: text("run_id"),
    saidIndex: integer("said_idx"),
    outsideIndex: integer("outside_idx"),
  },
  (table) => [
    index("requests_by_call").on(table.agentId, table.callHash),
    index("requests_by_identity").on(table.agentId, table.identity),
    index("requests_by_agent").on(table.agentId, table.state),
    index("requests_by_state").on(table.state),
  ],
);

export const votes = sqliteTable(
  "votes",
  {
    requestIndex: integer("request_idx").notNull(),
    personId: text("person_id").notNull(),
    passkeyId: text("passkey_id").notNull(),
    statementHash: text("statement_hash").notNull(),
    time: integer("time").notNull(),
    usableForSeconds: integer("usable_for_seconds").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.requestIndex, table.personId] }),
    index("votes_by_person").on(table.personId),
  ],
);

/** Which request an undecided nonce waits for, so that its caller hears how that very request ended. */
export const attempts = sqliteTable(
  "attempts",
  {
    agentId: text("agent_id").notNull(),
    nonce: text("nonce").notNull(),
    requestIndex: integer("request_idx").notNull(),
  },
  (table) => [primaryKey({ columns: [table.agentId, table.nonce] })],
);
