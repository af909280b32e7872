import type { ChannelKind, Delivery, NotificationEvent } from "@sayso/protocol/api";
import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const pushKey = sqliteTable("push_key", {
  publicKey: text("public_key").primaryKey(),
  privateKey: text("private_key").notNull(),
});

export const destinations = sqliteTable("destinations", {
  id: text("id").primaryKey(),
  kind: text("kind").$type<"push" | ChannelKind>().notNull(),
  label: text("label").notNull(),
  passkeyId: text("passkey_id"),
  url: text("url").notNull(),
  secret: text("secret"),
  publicKey: text("public_key"),
  createdAt: integer("created_at").notNull(),
  state: text("state").$type<Delivery["state"]>().notNull().default("untried"),
  triedAt: integer("tried_at"),
  problem: text("problem"),
});

export const outbox = sqliteTable(
  "outbox",
  {
    id: text("id").primaryKey(),
    destinationId: text("destination_id").notNull(),
    agentId: text("agent_id").notNull(),
    firstHold: integer("first_hold"),
    lastHold: integer("last_hold"),
    runId: text("run_id"),
    event: text("event", { mode: "json" }).$type<NotificationEvent>(),
    sealedAt: integer("sealed_at"),
    attempts: integer("attempts").notNull().default(0),
    dueAt: integer("due_at"),
  },
  (table) => [
    index("outbox_by_destination").on(table.destinationId, table.agentId, table.sealedAt),
    index("outbox_unfinished").on(table.dueAt).where(sql`due_at IS NOT NULL`),
  ],
);

/** The expiry reminders that were queued, so that a restart does not repeat them. */
export const reminders = sqliteTable(
  "reminders",
  { agentId: text("agent_id").notNull(), version: integer("version").notNull(), leadMs: integer("lead_ms").notNull() },
  (table) => [primaryKey({ columns: [table.agentId, table.version, table.leadMs] })],
);
