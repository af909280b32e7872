import { requestTimes } from "@sayso/mandate";
import { type Closure, type Grant, SaysoError } from "@sayso/protocol";
import type { RequestState } from "@sayso/protocol/api";
import { noSuchRequest, type RequestRow } from "../../stores/requests.ts";
import { agentState } from "../access/agent-state.ts";
import { maySee, requireDecider } from "../access/rights.ts";
import type { SignedIn } from "../access/sign-ins.ts";
import type { Core } from "../core.ts";
import { wakeRequest } from "./waiters.ts";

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

export function getVisibleRequest({ stores }: Core, grant: Grant, id: string): RequestRow {
  const request = stores.requests.get(id);
  if (!maySee(grant, request.agentId)) throw noSuchRequest();
  return request;
}

/** A request that this person may answer now. */
export function getAnswerableRequest(core: Core, grant: Grant, id: string, now: number): RequestRow {
  const request = getVisibleRequest(core, grant, id);
  requireDecider(grant, request.agentId);
  if (isOpen(request) && !isDue(request, now)) return request;
  throw new SaysoError("request_closed", `This request is already ${isOpen(request) ? "expired" : request.state}.`);
}

/** From within a write job, like all below. Every change of state goes through here, so no waiter is left asleep. */
export function changeRequest(core: Core, request: RequestRow, change: Partial<RequestRow>): RequestRow {
  const changed = core.stores.requests.update(request, change);
  if (changed.state !== request.state) {
    wakeRequest(core, request.id);
    core.events.announce("requestMoved", { request: changed });
  }
  core.events.changed("requests", "agents");
  return changed;
}

export function closeRequest(core: Core, request: RequestRow, why: Closure, now: number): RequestRow {
  const { index } = core.log.append({ type: "closure", agentId: request.agentId, requestId: request.id, why }, now);
  return changeRequest(core, request, { state: STATE_AFTER[why], closure: why, closedAt: now, closedIndex: index });
}

/** One denial ends a request, even an approved one that has not been used. */
export function denyRequest(
  core: Core,
  person: SignedIn,
  id: string,
  { note, response }: { note?: string; response?: string },
): RequestRow {
  const now = core.clock();
  const request = getAnswerableRequest(core, person.grant, id, now);
  const { agentId } = request;
  const { coolingMs } = requestTimes(agentState(core, agentId)?.mandate?.compiled.mandate ?? null);
  const answered = response === undefined ? undefined : true;
  const { index } = core.log.append({ type: "denial", agentId, requestId: id, personId: person.id, answered }, now);
  return changeRequest(core, request, {
    state: "denied",
    deniedBy: person.id,
    note: note?.trim() || null,
    response: response ?? null,
    expiresAt: now + coolingMs,
    closedAt: now,
    closedIndex: index,
  });
}

export function requestUrl({ publicUrl }: Core, requestId: string): string {
  return `${publicUrl}/requests/${requestId}`;
}
