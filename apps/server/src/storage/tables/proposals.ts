import type { ProposalState } from "@sayso/protocol/api";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ProposalBase } from "../../stores/proposals.ts";

export const proposals = sqliteTable(
  "proposals",
  {
    index: integer("idx").primaryKey(),
    id: text("id").notNull().unique(),
    state: text("state").$type<ProposalState>().notNull(),
    name: text("name").notNull(),
    label: text("label"),
    commitUrl: text("commit_url"),
    note: text("note"),
    proposedAt: integer("proposed_at").notNull(),
    proposedBy: text("proposed_by").notNull(),
    closedAt: integer("closed_at"),
    closedBy: text("closed_by"),
    answer: text("answer"),
    bases: text("bases", { mode: "json" }).$type<ProposalBase[]>().notNull(),
    document: text("document"),
  },
  (table) => [index("proposals_by_state").on(table.state)],
);
