import { decidesFor, randomId } from "@sayso/protocol";
import type { NotificationEvent } from "@sayso/protocol/api";
import type { Destination } from "../../stores/destinations.ts";
import type { OutboxRow } from "../../stores/outbox.ts";
import type { RequestRow } from "../../stores/requests.ts";
import type { RunRow } from "../../stores/runs.ts";
import { announcementOf, requestEventOf } from "./events.ts";
import { mayNotify, nextAttempt } from "./pacing.ts";
import { isCurrentMandate } from "./reminders.ts";
import type { NotificationService } from "./service.ts";

export interface StartedAttempt {
  id: string;
  to: Destination;
  event: NotificationEvent;
  attempts: number;
}

/** From within the job that opens the request. It joins a notification that is still gathering, at no cost. */
export function queueRequest({ stores }: NotificationService, { agentId, index }: RequestRow): void {
  for (const { id: destinationId, grant } of stores.destinations.listeners()) {
    if ((grant && !decidesFor(grant, agentId)) || stores.outbox.gathering(destinationId, agentId)) continue;
    stores.outbox.insert({ id: randomId("msg"), destinationId, agentId, firstHold: index, dueAt: 0 });
  }
}

function pendingIn({ stores, clock }: NotificationService, run: RunRow): RequestRow[] {
  return stores.requests.openInRun(run.id).filter(({ state, expiresAt }) => state === "pending" && expiresAt > clock());
}

/** Programs hear of everything, and at once. */
function queueForWebhooks(
  service: NotificationService,
  agentId: string,
  eventOf: () => NotificationEvent | undefined,
): void {
  const { stores, clock } = service;
  const webhooks = stores.destinations.listeners().filter(({ kind }) => kind === "webhook");
  const event = webhooks.length > 0 && eventOf();
  if (!event) return;
  for (const { id: destinationId } of webhooks)
    stores.outbox.insert({ id: randomId("msg"), destinationId, agentId, event, sealedAt: clock(), dueAt: 0 });
}

/** From within the job that changes the request's state. */
export function queueRequestEvent(service: NotificationService, request: RequestRow): void {
  queueForWebhooks(service, request.agentId, () => requestEventOf(service, request));
}

/**
 * From within the job that ends the run. For people it takes the place of a notification that has not left yet, and a
 * job that only meets an earlier run's request again is no news.
 */
export function queueBlockedRun(service: NotificationService, run: RunRow): void {
  const { stores } = service;
  const { agentId, id: runId } = run;
  const blocking = pendingIn(service, run);
  const newest = blocking.at(-1);
  if (!newest || run.stoppedAt !== null) return;
  queueForWebhooks(service, agentId, () => announcementOf(service, agentId, blocking, run));
  if (stores.runs.withCall(newest.index)[0]?.id !== runId) return;
  for (const { id: destinationId, kind, grant } of stores.destinations.listeners()) {
    if (kind === "webhook" || (grant && !decidesFor(grant, agentId))) continue;
    const gathering = stores.outbox.gathering(destinationId, agentId);
    if (gathering) stores.outbox.update(gathering, { runId });
    else
      stores.outbox.insert({
        id: randomId("msg"),
        destinationId,
        agentId,
        runId,
        firstHold: service.log.head.size,
        dueAt: 0,
      });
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
function seal(service: NotificationService, row: OutboxRow): OutboxRow | undefined {
  const { stores, clock } = service;
  const run = row.runId === null ? undefined : stores.runs.find(row.runId);
  const blocking = run ? pendingIn(service, run) : [];
  const fresh = stores.outbox
    .pendingRequestsOf(row.agentId, clock())
    .filter(({ index }) => index >= (row.firstHold ?? 0));
  const indexes = [...blocking, ...fresh].map(({ index }) => index);
  if (indexes.length === 0) return void stores.outbox.delete(row.id);
  const event =
    blocking.length > 0
      ? announcementOf(service, row.agentId, blocking, run)
      : announcementOf(service, row.agentId, fresh);
  const [firstHold, lastHold] = [Math.min(row.firstHold ?? 0, ...indexes), Math.max(...indexes)];
  return stores.outbox.update(row.id, { event, firstHold, lastHold, sealedAt: clock() });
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
  if (event?.type === "log.rolled_back" || event?.type === "mandate.proposed") return hearsAdminNews;
  if (event?.type === "mandate.expiring")
    return hearsAdminNews && isCurrentMandate(service, agentId, event.data.version);
  if (grant && !decidesFor(grant, agentId)) return false;
  if (lastHold === null) return true;
  return service.stores.outbox
    .pendingRequestsOf(agentId, service.clock())
    .some(({ index }) => index >= (firstHold ?? 0) && index <= lastHold);
}
