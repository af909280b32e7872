import type { ChannelKind, Delivery, NotificationEvent } from "@sayso/protocol/api";
import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** One row: the VAPID key pair, in base64url. Every push subscription is tied to it. */
export const pushKey = sqliteTable("push_key", {
  publicKey: text("public_key").primaryKey(),
  privateKey: text("private_key").notNull(),
});

/** Where notifications go: people's devices, and the channels that admins set. */
export const destinations = sqliteTable("destinations", {
  id: text("id").primaryKey(),
  kind: text("kind").$type<"push" | ChannelKind>().notNull(),
  label: text("label").notNull(),
  /** The passkey that a device was signed in with. The device ends with it. */
  passkeyId: text("passkey_id"),
  url: text("url").notNull(),
  /** A subscription's `auth`, an ntfy token or a webhook's signing secret. */
  secret: text("secret"),
  /** A subscription's `p256dh`. */
  publicKey: text("public_key"),
  createdAt: integer("created_at").notNull(),
  state: text("state").$type<Delivery["state"]>().notNull().default("untried"),
  triedAt: integer("tried_at"),
  problem: text("problem"),
});

/** One notification for one destination. Finished rows stay for a while, since pacing counts them. */
export const outbox = sqliteTable(
  "outbox",
  {
    id: text("id").primaryKey(),
    destinationId: text("destination_id").notNull(),
    agentId: text("agent_id").notNull(),
    /** It announces the agent's requests whose holds lie between these log indexes. Both are `null` in a reminder. */
    firstHold: integer("first_hold"),
    lastHold: integer("last_hold"),
    /** `null` while it still gathers requests. Then fixed, so that every attempt says the same. */
    event: text("event", { mode: "json" }).$type<NotificationEvent>(),
    sealedAt: integer("sealed_at"),
    attempts: integer("attempts").notNull().default(0),
    /** `null` once it was delivered or given up. */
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

export type PushKeyRow = typeof pushKey.$inferSelect;
export type Destination = typeof destinations.$inferSelect;
export type OutboxRow = typeof outbox.$inferSelect;
