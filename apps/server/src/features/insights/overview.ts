import { isoTime } from "@sayso/protocol";
import type { Overview, OverviewQuery } from "@sayso/protocol/api";
import type { AgentSummary } from "../../stores/agents.ts";
import { QUARTER_HOUR_MS } from "../../stores/insights.ts";
import { inSlices } from "./pacing.ts";
import { periodsOf } from "./periods.ts";
import { QuestionFigures } from "./question-figures.ts";
import type { InsightService } from "./service.ts";
import { addVerdicts, currentTallies, noVerdicts } from "./tallies.ts";

export async function overview(
  service: InsightService,
  agents: AgentSummary[],
  query: OverviewQuery,
  signal: AbortSignal,
): Promise<Overview> {
  const { step, periods } = periodsOf(query, service.clock());
  const shown = new Map(
    agents.map(({ id, name, mandate }) => [
      id,
      { agent: { id, name }, group: query.group === "mandate" && mandate ? mandate.digest : id },
    ]),
  );

  const tallies = await currentTallies(service, signal);
  const totals = noVerdicts();
  const series: Overview["series"] = [];
  await inSlices(periods, signal, ({ first, end }) => {
    const counts = noVerdicts();
    for (let quarter = first; quarter < end; quarter++) {
      for (const [agentId, tally] of tallies.get(quarter) ?? []) if (shown.has(agentId)) addVerdicts(counts, tally);
    }
    addVerdicts(totals, counts);
    series.push({ start: isoTime(first * QUARTER_HOUR_MS), ...counts });
  });

  const questions = new QuestionFigures();
  const stretch = service.stores.insights.stretchSince((periods[0]?.first ?? 0) * QUARTER_HOUR_MS);
  await inSlices(service.stores.insights.pastQuestions(stretch), signal, (question) => {
    const member = shown.get(question.agentId);
    if (member) questions.add(question, member);
  });
  return { step, totals, series, ...questions.figures() };
}
