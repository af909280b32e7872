import type { Mandate } from "@sayso/mandate";
import { Replay } from "@sayso/mandate/suggest";
import { canonicalJson } from "@sayso/protocol";
import type { Backtest } from "@sayso/protocol/api";
import type { AgentState } from "../../core/access/agent-state.ts";
import { budgetsOf } from "../../core/access/budgets.ts";
import { loadLedger } from "../../core/access/ledgers.ts";
import { verdictsOnOpenRequests } from "../../core/requests/review.ts";
import { storedCall } from "../../core/stored-calls.ts";
import { CallCollector } from "./call-group.ts";
import { inSlices } from "./pacing.ts";
import { DAY_MS } from "./periods.ts";
import type { InsightService } from "./service.ts";

export const HISTORY_DAYS = 30;
export const HISTORY_MS = HISTORY_DAYS * DAY_MS;

/** Judges an agent's recent calls again, in order, under a draft and under its current mandate, and says what signing would do. */
export async function backtest(
  service: InsightService,
  agent: AgentState,
  draft: Mandate,
  signal: AbortSignal,
  days: number = HISTORY_DAYS,
): Promise<Backtest> {
  const now = service.clock();
  const underDraft = new Replay(draft, { now });
  const underCurrent = new Replay(agent.mandate?.compiled.mandate ?? null, {
    now,
    revoked: agent.mandate && agent.mandate.revokedAt !== null,
  });
  const counts = {
    calls: 0,
    erased: 0,
    questions: 0,
    spared: 0,
    alreadySpared: 0,
    released: 0,
    turnedDown: 0,
    overLimit: 0,
  };
  const verdicts = { current: { allow: 0, hold: 0, deny: 0 }, draft: { allow: 0, hold: 0, deny: 0 } };
  const changed = { allow: new CallCollector(), hold: new CallCollector(), deny: new CallCollector() };
  const overruled = new CallCollector();
  const released = new CallCollector();

  await inSlices(
    service.stores.insights.pastCalls(agent.id, service.stores.insights.stretchSince(now - days * DAY_MS)),
    signal,
    (past) => {
      if (!past) return;
      counts.calls++;
      if (past.verdict === "hold") counts.questions++;
      const call = storedCall(service, past.index);
      if (!call) {
        counts.erased++;
        return;
      }
      const { decision, overLimit } = underDraft.decide(call, past.time);
      const current = underCurrent.decide(call, past.time).decision;
      verdicts.draft[decision]++;
      verdicts.current[current]++;
      if (overLimit) counts.overLimit++;
      if (decision !== current) changed[decision].add(past, call);
      if (decision !== "allow" || past.verdict !== "hold") return;
      counts.spared++;
      if (current === "allow") counts.alreadySpared++;
      if (past.refused) overruled.add(past, call);
    },
  );

  for await (const open of verdictsOnOpenRequests(service, agent.id, canonicalJson(draft), now)) {
    if (signal.aborted) break;
    const call = open.releases && storedCall(service, open.request.index);
    if (call) released.add({ index: open.request.index, time: open.request.createdAt }, call);
    if (open.releases) counts.released++;
    if (open.verdict.decision === "deny") counts.turnedDown++;
  }

  return {
    days,
    ...counts,
    verdicts,
    budgets: budgetsOf(draft, loadLedger(service, agent.id, draft, now), now),
    releasedCalls: released.group(),
    newlyAllowed: changed.allow.group(),
    newlyHeld: changed.hold.group(),
    newlyDenied: changed.deny.group(),
    overruled: overruled.group(),
  };
}
