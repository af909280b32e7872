import { QuestionPatterns } from "@sayso/mandate/suggest";
import type { JsonObject } from "@sayso/protocol";
import type { SuggestionQuery, Suggestions } from "@sayso/protocol/api";
import type { AgentState } from "../../core/access/agent-state.ts";
import { storedCall } from "../../core/stored-calls.ts";
import { HISTORY_MS } from "./backtest.ts";
import { inSlices } from "./pacing.ts";
import type { InsightService } from "./service.ts";

const QUESTIONS_STUDIED = 1000;
const APPROVALS_FOR_A_HABIT = 3;

/** Rules for what people keep approving or, given a tool, for what it keeps asking. None allows a refused call. */
export async function suggestions(
  service: InsightService,
  agent: AgentState,
  { server, tool }: SuggestionQuery,
  signal: AbortSignal,
): Promise<Suggestions> {
  const now = service.clock();
  const patterns = new QuestionPatterns(agent.mandate?.compiled.mandate ?? null, {
    now,
    revoked: agent.mandate && agent.mandate.revokedAt !== null,
  });
  const refused: number[] = [];
  let studied = 0;

  await inSlices(
    service.stores.insights.pastQuestions(service.stores.insights.stretchSince(now - HISTORY_MS)),
    signal,
    (question) => {
      if (question.agentId !== agent.id) return;
      if (question.answer === "denied" || question.answer === "edited") {
        refused.push(question.index);
        return;
      }
      const isWanted = (server ?? question.server) === question.server && (tool ?? question.tool) === question.tool;
      const call = isWanted && studied++ < QUESTIONS_STUDIED && storedCall(service, question.index);
      if (call) patterns.add(call, question.answer === "approved");
    },
  );

  const candidates = patterns.candidates(tool === undefined ? APPROVALS_FOR_A_HABIT : 0);
  await inSlices(refused, signal, (index) => {
    const call = storedCall(service, index);
    if (call) candidates.dropThoseAllowing(call);
  });
  const { items, obstacles } = candidates.result();
  return { items: items.map((item) => ({ ...item, rules: item.rules as unknown as JsonObject[] })), obstacles };
}
