import type { NotificationEvent } from "@sayso/protocol/api";
import type { RequestRow } from "./requests.ts";

/** One notification for one destination. Finished rows stay for a while, since pacing counts them. */
export interface OutboxRow {
  id: string;
  destinationId: string;
  agentId: string;
  /** It announces the agent's requests whose holds lie between these log indexes. Both are `null` in other events. */
  firstHold: number | null;
  lastHold: number | null;
  /** A run that ended blocked while it gathered, which it then tells of. */
  runId: string | null;
  /** `null` while it still gathers requests. Then fixed, so that every attempt says the same. */
  event: NotificationEvent | null;
  sealedAt: number | null;
  attempts: number;
  /** `null` once it was delivered or given up. */
  dueAt: number | null;
}

export type NewNotification = Pick<OutboxRow, "id" | "destinationId" | "agentId"> & Partial<OutboxRow>;

export type PendingRequest = Pick<RequestRow, "index" | "id" | "server" | "tool" | "expiresAt">;

export interface OutboxStore {
  /** Also those that are due further off than any retry, which only a clock that stepped back can cause. */
  due(now: number, longestRetryMs: number): OutboxRow[];
  /** The id of the notification that still gathers this agent's requests. */
  gathering(destinationId: string, agentId: string): string | undefined;
  /** When this destination heard of this agent's requests, since the last notification that anyone acted on. */
  unansweredTimes(destinationId: string, agentId: string): number[];
  insert(row: NewNotification): void;
  update(id: string, changes: Partial<OutboxRow>): OutboxRow | undefined;
  delete(id: string): void;
  deleteFinished(sealedBefore: number): void;
  /** Oldest first. */
  pendingRequestsOf(agentId: string, now: number): PendingRequest[];
  /** Says whether this reminder is new. */
  markReminded(row: { agentId: string; version: number; leadMs: number }): boolean;
}
