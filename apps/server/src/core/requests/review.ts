import { applyLimits, type Verdict } from "@sayso/mandate";
import { LIMITS } from "@sayso/protocol";
import type { MandateText } from "../../stores/mandates.ts";
import type { RequestRow } from "../../stores/requests.ts";
import { type AgentState, agentState } from "../access/agent-state.ts";
import { loadLedger } from "../access/ledgers.ts";
import { compiledMandate } from "../compiled-mandates.ts";
import type { Core } from "../core.ts";
import { laterTurn } from "../scheduling/turns.ts";
import { shuttingDown } from "../scheduling/writer.ts";
import { MATCH_RULES, matchQuickly } from "../verdicts/matching.ts";
import { verdictOn, withVerdicts } from "../verdicts/verdicts.ts";
import { closeRequest, isDue, isOpen } from "./lifecycle.ts";
import { countVotes } from "./votes.ts";
import { wakeAgent } from "./waiters.ts";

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
  if (request.editIndex !== null && request.editHash !== null) {
    const text = core.stores.log.readCallText(request.editIndex);
    if (text === undefined) return closeRequest(core, request, "revoked", now);
    const onEdit = verdictOn(core, agent, { text, hash: request.editHash }, now);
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
 * limit, so that no more are released than can run. A person waits for this, so it reads one largest call's worth at
 * most, the smallest calls first. Any other request is reviewed when its agent next asks.
 */
export async function* verdictsOnOpenRequests(
  core: Core,
  agentId: string,
  mandate: string,
  now: number,
): AsyncGenerator<{ request: RequestRow; verdict: Verdict; releases: boolean }> {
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

  const ledger = loadLedger(core, agentId, compiledMandate(mandate).mandate, now);
  for (const { request } of affordable.sort((a, b) => a.request.index - b.request.index)) {
    await laterTurn();
    if (core.stopping.aborted) throw shuttingDown();
    const call = stores.log.readCallText(request.index);
    if (call === undefined) continue;
    const input = { mandate, call, revoked: false, now, run: request.runId ?? undefined };
    const matching = matchQuickly(input) ?? (await core.threads.run(agentId, MATCH_RULES, input));
    const verdict = applyLimits(matching, { now, ledger });
    const releases = verdict.decision === "allow" && request.state === "pending" && !isDue(request, now);
    if (releases) for (const { ruleId, amount } of verdict.charges) ledger.record(ruleId, now, amount);
    yield { request, verdict, releases };
  }
}

/**
 * Once a new mandate is stored, in jobs of its own. Nothing rests on this finishing, since a request is reviewed
 * whenever its agent asks. Waiters are woken last, so that the oldest requests get their share of a limit first.
 */
export async function reviewOpenRequests(core: Core, agentId: string, { hash, document }: MandateText): Promise<void> {
  const review = (id: string, verdict: Verdict): void => {
    const agent = agentState(core, agentId);
    const request = core.stores.requests.get(id);
    const isInForce = agent?.mandate?.hash === hash && agent.mandate.revokedAt === null;
    if (isInForce && isOpen(request)) reviewRequest(core, agent, request, verdict, core.clock());
  };
  for await (const { request, verdict } of verdictsOnOpenRequests(core, agentId, document, core.clock())) {
    await withVerdicts(() => core.writer.write(() => review(request.id, verdict), agentId));
  }
  await core.writer.write(() => wakeAgent(core, agentId), agentId);
}
