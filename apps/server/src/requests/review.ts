import type { Verdict } from "@sayso/mandate";
import { type AgentState, verdictOn } from "../agents/state.ts";
import type { Service } from "../service.ts";
import { closeRequest, isDue, storedCall } from "./lifecycle.ts";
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
