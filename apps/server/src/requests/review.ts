import type { Verdict } from "@sayso/mandate";
import { LIMITS } from "@sayso/protocol";
import { type AgentState, verdictOn } from "../agents/state.ts";
import { callBytes } from "../log/store.ts";
import type { Service } from "../service.ts";
import { closeRequest, isDue, storedCall } from "./lifecycle.ts";
import { openRequests } from "./store.ts";
import type { RequestRow } from "./tables.ts";
import { countVotes } from "./votes.ts";

/**
 * Brings an open request in line with the clock and with `verdict`, the current mandate's on its call.
 * An approval outlasts a mandate that allows the call anyway, since it may carry an edit.
 */
export function reviewRequest(
  service: Service,
  agent: AgentState,
  request: RequestRow,
  verdict: Verdict,
  now: number,
): RequestRow {
  if (isDue(request, now)) return closeRequest(service, request, "expired", now);
  if (verdict.decision === "deny") return closeRequest(service, request, "denied_by_mandate", now);
  let approvalsNeeded = verdict.approvals;
  if (request.editIndex !== null) {
    const edit = storedCall(service, request.editIndex);
    if (!edit) return closeRequest(service, request, "revoked", now);
    const onEdit = verdictOn(agent, edit, now);
    if (onEdit.decision === "deny") return closeRequest(service, request, "denied_by_mandate", now);
    approvalsNeeded = Math.max(approvalsNeeded, onEdit.approvals);
  }
  const { reason, rules, marks } = verdict.decision === "hold" ? verdict : request;
  const isOutdated = reason !== request.reason || approvalsNeeded > request.approvalsNeeded;
  const current = isOutdated ? countVotes(service, request, { reason, rules, marks, approvalsNeeded }) : request;
  const isReleased = verdict.decision === "allow" && current.state === "pending";
  return isReleased ? closeRequest(service, current, "allowed_by_mandate", now) : current;
}

/**
 * After a new mandate. Decisions wait behind this, so it reads one largest call's worth at most, the smallest calls
 * first. Any other request is reviewed when its agent next asks.
 */
export function reviewOpenRequests(service: Service, agent: AgentState, now: number): void {
  const { db } = service;
  const bytesOf = ({ index, editIndex }: RequestRow): number =>
    callBytes(db, index) + (editIndex === null ? 0 : callBytes(db, editIndex));
  const sized = openRequests(db, agent.id).map((request) => ({ request, bytes: bytesOf(request) }));
  let budget: number = LIMITS.callBytes;
  for (const { request, bytes } of sized.sort((a, b) => a.bytes - b.bytes)) {
    budget -= bytes;
    const call = budget >= 0 && storedCall(service, request.index);
    if (call) reviewRequest(service, agent, request, verdictOn(agent, call, now), now);
  }
}
