import { type CompiledMandate, evaluate, type Verdict } from "@sayso/mandate";
import { LIMITS } from "@sayso/protocol";
import type { RequestRow } from "../../stores/requests.ts";
import type { AgentState } from "../access/agent-state.ts";
import { loadLedger } from "../access/ledgers.ts";
import type { Core } from "../core.ts";
import { storedCall } from "../stored-calls.ts";
import { verdictOn } from "../verdicts/verdicts.ts";
import { closeRequest, isDue } from "./lifecycle.ts";
import { countVotes } from "./votes.ts";

/**
 * Brings an open request in line with the clock and with `verdict`, the current mandate's on its call.
 * An approval outlasts a mandate that allows the call anyway, since it may carry an edit.
 */
export function reviewRequest(
  core: Core,
  agent: AgentState,
  request: RequestRow,
  verdict: Verdict,
  now: number,
): RequestRow {
  if (isDue(request, now)) return closeRequest(core, request, "expired", now);
  if (verdict.decision === "deny") return closeRequest(core, request, "denied_by_mandate", now);
  let approvalsNeeded = verdict.approvals;
  if (request.editIndex !== null) {
    const edit = storedCall(core, request.editIndex);
    if (!edit) return closeRequest(core, request, "revoked", now);
    const onEdit = verdictOn(core, agent, edit, now);
    if (onEdit.decision === "deny") return closeRequest(core, request, "denied_by_mandate", now);
    approvalsNeeded = Math.max(approvalsNeeded, onEdit.approvals);
  }
  const { reason, rules, marks } = verdict.decision === "hold" ? verdict : request;
  const isOutdated = reason !== request.reason || approvalsNeeded > request.approvalsNeeded;
  const current = isOutdated ? countVotes(core, request, { reason, rules, marks, approvalsNeeded }) : request;
  const isReleased = verdict.decision === "allow" && current.state === "pending";
  return isReleased ? closeRequest(core, current, "allowed_by_mandate", now) : current;
}

/**
 * A mandate's verdicts on an agent's open requests, oldest first. Each one that it releases takes up its share of a
 * limit, so that no more are released than can run. Decisions wait behind this, so it reads one largest call's worth at
 * most, the smallest calls first. Any other request is reviewed when its agent next asks.
 */
export function* verdictsOnOpenRequests(
  core: Core,
  agentId: string,
  compiled: CompiledMandate,
  now: number,
): Generator<{ request: RequestRow; verdict: Verdict; releases: boolean }> {
  const { stores } = core;
  const bytesOf = ({ index, editIndex }: RequestRow): number =>
    stores.log.callBytes(index) + (editIndex === null ? 0 : stores.log.callBytes(editIndex));
  const sized = stores.requests.open(agentId).map((request) => ({ request, bytes: bytesOf(request) }));
  let budget: number = LIMITS.callBytes;
  const affordable = sized
    .sort((a, b) => a.bytes - b.bytes)
    .filter(({ bytes }) => {
      budget -= bytes;
      return budget >= 0;
    });

  const ledger = loadLedger(core, agentId, compiled.mandate, now);
  for (const { request } of affordable.sort((a, b) => a.request.index - b.request.index)) {
    const call = storedCall(core, request.index);
    if (!call) continue;
    const verdict = evaluate(compiled, call, { now, ledger });
    const releases = verdict.decision === "allow" && request.state === "pending" && !isDue(request, now);
    if (releases) for (const { ruleId, amount } of verdict.charges) ledger.record(ruleId, now, amount);
    yield { request, verdict, releases };
  }
}

/** After a new mandate. */
export function reviewOpenRequests(core: Core, agent: AgentState, now: number): void {
  if (!agent.mandate) return;
  for (const { request, verdict } of verdictsOnOpenRequests(core, agent.id, agent.mandate.compiled, now)) {
    reviewRequest(core, agent, request, verdict, now);
  }
}
