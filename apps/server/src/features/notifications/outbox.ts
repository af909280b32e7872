import { decidesFor, isoTime, randomId } from "@sayso/protocol";
import type { NotificationEvent } from "@sayso/protocol/api";
import type { Destination } from "../../stores/destinations.ts";
import type { OutboxRow } from "../../stores/outbox.ts";
import type { RequestRow } from "../../stores/requests.ts";
import { mayNotify, nextAttempt } from "./pacing.ts";
import { isCurrentMandate } from "./reminders.ts";
import type { NotificationService } from "./service.ts";

const REQUESTS_LISTED = 100;

export interface StartedAttempt {
  id: string;
  to: Destination;
  event: NotificationEvent;
  attempts: number;
}

/** From within the job that opens the request. It joins a notification that is still gathering, at no cost. */
export function queueRequest({ stores }: NotificationService, { agentId, index }: RequestRow): void {
  for (const { id: destinationId, grant } of stores.destinations.listeners()) {
    if ((grant && !decidesFor(grant, agentId)) || stores.outbox.isGathering(destinationId, agentId)) continue;
    stores.outbox.insert({ id: randomId("msg"), destinationId, agentId, firstHold: index, dueAt: 0 });
  }
}

export function isReady({ stores, clock }: NotificationService, row: OutboxRow): boolean {
  return row.event !== null || mayNotify(stores.outbox.unansweredTimes(row.destinationId, row.agentId), clock());
}

/** From within a write job: counts an attempt at a notification, unless there is no longer a reason to send it. */
export function startAttempt(service: NotificationService, waiting: OutboxRow): StartedAttempt | undefined {
  const { stores, clock } = service;
  const row = waiting.event ? waiting : seal(service, waiting);
  const to = stores.destinations.find(waiting.destinationId);
  if (!row?.event || !to || !isStillWanted(service, to, row))
    return void stores.outbox.update(waiting.id, { dueAt: null });
  const attempts = row.attempts + 1;
  stores.outbox.update(row.id, { attempts, dueAt: nextAttempt(attempts, undefined, clock()) });
  return { id: row.id, to, event: row.event, attempts };
}

/** Fixes what a notification says, or deletes it if all its requests were settled. */
function seal({ stores, clock, config }: NotificationService, row: OutboxRow): OutboxRow | undefined {
  const pending = stores.outbox.pendingRequestsOf(row.agentId, clock());
  const fresh = pending.filter(({ index }) => index >= (row.firstHold ?? 0));
  const newest = fresh.at(-1);
  if (!newest) return void stores.outbox.delete(row.id);
  const cardOf = (id: string): string => `${config.publicUrl}/requests/${id}`;
  const event: NotificationEvent = {
    v: 1,
    type: "request.opened",
    timestamp: isoTime(clock()),
    data: {
      agent: { id: row.agentId, name: newest.agentName },
      url: fresh.length === 1 ? cardOf(newest.id) : `${config.publicUrl}/?agentId=${row.agentId}`,
      count: fresh.length,
      waiting: pending.length,
      requests: fresh.slice(0, REQUESTS_LISTED).map(({ id, server, tool, expiresAt }) => ({
        id,
        server,
        tool,
        url: cardOf(id),
        expiresAt: isoTime(expiresAt),
      })),
    },
  };
  return stores.outbox.update(row.id, { event, lastHold: newest.index, sealedAt: clock() });
}

/** Asked before every attempt, since roles change and requests get answered while a notification waits. */
function isStillWanted(
  service: NotificationService,
  to: Destination,
  { agentId, event, firstHold, lastHold }: OutboxRow,
): boolean {
  const listener = service.stores.destinations.listeners().find(({ id }) => id === to.id);
  if (!listener) return false;
  const { grant } = listener;
  const hearsAdminNews = !grant || grant.role === "admin";
  if (event?.type === "log.rolled_back") return hearsAdminNews;
  if (event?.type === "mandate.expiring")
    return hearsAdminNews && isCurrentMandate(service, agentId, event.data.version);
  if (grant && !decidesFor(grant, agentId)) return false;
  return service.stores.outbox
    .pendingRequestsOf(agentId, service.clock())
    .some(({ index }) => index >= (firstHold ?? 0) && index <= (lastHold ?? 0));
}
