import type { Mandate } from "@sayso/mandate";
import { Learner } from "@sayso/mandate/learn";
import { blankMandate } from "@sayso/mandate/suggest";
import type { SuggestionQuery, Suggestions } from "@sayso/protocol/api";
import type { AgentState } from "../../core/access/agent-state.ts";
import { storedCall } from "../../core/stored-calls.ts";
import type { PastCall } from "../../stores/insights.ts";
import { HISTORY_MS } from "./backtest.ts";
import { inSlices } from "./pacing.ts";
import type { InsightService } from "./service.ts";

/** Of the questions and of the allowed calls, the newest this many each. */
const MOST_STUDIED = 5000;
const CALLS_FOR_A_HABIT = 3;

/** Rules for what the agent keeps doing or, given a tool, for whatever that tool asks. None allows a refused call. */
export async function suggestions(
  service: InsightService,
  agent: AgentState,
  { server, tool, draft }: SuggestionQuery & { draft?: Mandate },
  signal: AbortSignal,
): Promise<Suggestions> {
  const now = service.clock();
  const { insights } = service.stores;
  const found: Record<"allow" | "hold", PastCall[]> = { allow: [], hold: [] };
  const refused: number[] = [];
  await inSlices(insights.pastCalls(agent.id, insights.stretchSince(now - HISTORY_MS)), signal, (past) => {
    if (past?.refused) refused.push(past.index);
    if (!past || past.refused || past.verdict === "deny") return;
    if ((server ?? past.server) !== past.server || (tool ?? past.tool) !== past.tool) return;
    const calls = found[past.verdict];
    if (calls.push(past) === 2 * MOST_STUDIED) calls.splice(0, MOST_STUDIED);
  });

  const revoked = !draft && agent.mandate && agent.mandate.revokedAt !== null;
  const learner = new Learner(draft ?? agent.mandate?.compiled.mandate ?? blankMandate(null), { now, revoked });
  const studied = Object.values(found).flatMap((calls) => calls.slice(-MOST_STUDIED));
  await inSlices(studied, signal, ({ index, time, verdict, approved }) => {
    const call = storedCall(service, index);
    if (call) learner.add(call, { time, outcome: verdict === "allow" ? "ran" : approved ? "approved" : "unanswered" });
  });

  const lessons = learner.lessons(tool === undefined ? CALLS_FOR_A_HABIT : 0);
  await inSlices(refused, signal, (index) => {
    const call = storedCall(service, index);
    if (call) lessons.keepOut(call);
  });
  const reason = "The rule for these would also allow a call that a person refused.";
  const struckOut = lessons.struckOut > 0 ? [{ reason, ruleIds: [], questions: lessons.struckOut }] : [];
  return {
    calls: learner.calls,
    items: lessons.list() as unknown as Suggestions["items"],
    obstacles: [...learner.obstacles(), ...struckOut].sort((a, b) => b.questions - a.questions),
  };
}
