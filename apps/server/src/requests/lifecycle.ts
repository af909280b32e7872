import { requestTimes } from "@sayso/mandate";
import { type Call, type Closure, type Grant, parseJson, readCall, SaysoError } from "@sayso/protocol";
import type { RequestState } from "@sayso/protocol/api";
import { maySee, requireDecider } from "../agents/rights.ts";
import { agentState } from "../agents/state.ts";
import { wakeRequest } from "../decisions/waiters.ts";
import { readCallText } from "../log/store.ts";
import type { SignedIn } from "../people/sign-ins.ts";
import type { Service } from "../service.ts";
import { getRequest, noSuchRequest, updateRequest } from "./store.ts";
import type { RequestRow } from "./tables.ts";

const STATE_AFTER: Record<Closure, RequestState> = {
  expired: "expired",
  allowed_by_mandate: "released",
  denied_by_mandate: "denied",
  revoked: "expired",
  restored: "expired",
};

export function isOpen({ state }: RequestRow): boolean {
  return state === "pending" || state === "approved";
}

/** Open in the database, but past its time. */
export function isDue(request: RequestRow, now: number): boolean {
  return isOpen(request) && request.expiresAt <= now;
}

/** `undefined` once erased. */
export function storedCall({ db }: Service, index: number): Call | undefined {
  const text = readCallText(db, index);
  return text === undefined ? undefined : readCall(parseJson(text));
}

export function getVisibleRequest({ db }: Service, grant: Grant, id: string): RequestRow {
  const request = getRequest(db, id);
  if (!maySee(grant, request.agentId)) throw noSuchRequest();
  return request;
}

/** A request that this person may answer now. */
export function getAnswerableRequest(service: Service, grant: Grant, id: string, now: number): RequestRow {
  const request = getVisibleRequest(service, grant, id);
  requireDecider(grant, request.agentId);
  if (isOpen(request) && !isDue(request, now)) return request;
  throw new SaysoError("request_closed", `This request is already ${isOpen(request) ? "expired" : request.state}.`);
}

/** From within a write job, like all below. Every change of state goes through here, so no waiter is left asleep. */
export function changeRequest(service: Service, request: RequestRow, change: Partial<RequestRow>): RequestRow {
  const changed = updateRequest(service.db, request, change);
  if (changed.state !== request.state) wakeRequest(service, request.id);
  service.events.changed("requests", "agents");
  return changed;
}

export function closeRequest(service: Service, request: RequestRow, why: Closure, now: number): RequestRow {
  const { index } = service.log.append({ type: "closure", agentId: request.agentId, requestId: request.id, why }, now);
  return changeRequest(service, request, { state: STATE_AFTER[why], closure: why, closedAt: now, closedIndex: index });
}

/** One denial ends a request, even an approved one that has not been used. */
export function denyRequest(
  service: Service,
  person: SignedIn,
  id: string,
  { note, response }: { note?: string; response?: string },
): RequestRow {
  const now = service.clock();
  const request = getAnswerableRequest(service, person.grant, id, now);
  const { agentId } = request;
  const { coolingMs } = requestTimes(agentState(service, agentId)?.mandate?.compiled.mandate ?? null);
  const answered = response === undefined ? undefined : true;
  const { index } = service.log.append({ type: "denial", agentId, requestId: id, personId: person.id, answered }, now);
  return changeRequest(service, request, {
    state: "denied",
    deniedBy: person.id,
    note: note?.trim() || null,
    response: response ?? null,
    expiresAt: now + coolingMs,
    closedAt: now,
    closedIndex: index,
  });
}
