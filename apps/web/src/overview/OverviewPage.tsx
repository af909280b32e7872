import "./overview.css";
import { visibleText } from "@sayso/protocol";
import type { Overview } from "@sayso/protocol/api";
import { keepPreviousData } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "wouter";
import { useAgents, useApi, withQuery } from "../api/index.ts";
import { Card, Empty, Loaded, Page, Segmented } from "../ui/index.ts";
import { AnswerTimes, waitText } from "./AnswerTimes.tsx";
import { Askers } from "./Askers.tsx";
import { VerdictChart } from "./VerdictChart.tsx";

const RANGES = [
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
  { value: "30d", label: "30 days" },
];
/** Tells a label from an agent's id, among the choices. */
const LABEL = "label:";
const REFRESH_MS = 30_000;

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

function Figures({ overview }: { overview: Overview }): ReactNode {
  const { totals, answers, tools, rules } = overview;
  const calls = totals.allowed + totals.held + totals.denied;
  if (calls === 0) {
    return (
      <Card>
        <Empty icon={ChartColumn} title="No calls in this time">
          Once an agent is at work, this shows what runs, what asks, and which rule would quiet it.
        </Empty>
      </Card>
    );
  }
  const tiles = {
    Calls: calls.toLocaleString("en"),
    // Rounded down, so that it reads 100% only when nothing was asked.
    "Settled without asking": `${Math.floor((1000 * (calls - totals.held)) / calls) / 10}%`,
    Questions: totals.held.toLocaleString("en"),
    "Median time to answer":
      answers.medianSeconds === null ? "None" : waitText(answers.medianSeconds).replace("under a", "< 1"),
  };
  return (
    <>
      <dl className="tiles">
        {Object.entries(tiles).map(([label, value]) => (
          <div key={label} className="card">
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <VerdictChart overview={overview} />
      <div className="overview-columns">
        <Askers title="Tools that ask most" askers={tools} />
        <div className="stack">
          <Askers title="Rules that ask most" askers={rules} />
          <AnswerTimes answers={answers} />
        </div>
      </div>
    </>
  );
}

export default function OverviewPage(): ReactNode {
  const [query, setQuery] = useSearchParams();
  const range = RANGES.find(({ value }) => value === query.get("range"))?.value ?? "7d";
  const agentId = query.get("agentId") ?? "";
  const label = query.get("label") ?? "";
  const agents = useAgents().data ?? [];
  const labels = [...new Set(agents.flatMap((agent) => agent.labels))].sort();
  const path = withQuery("/v1/overview", { range, agentId, label, timeZone, group: "mandate" });
  const overview = useApi<Overview>(null, path, {
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });
  const choose = (change: object): void => setQuery({ range, agentId, label, ...change }, { replace: true });
  const chooseWhom = (value: string): void =>
    choose(value.startsWith(LABEL) ? { agentId: "", label: value.slice(LABEL.length) } : { agentId: value, label: "" });
  const filters = (
    <>
      {agents.length > 1 && (
        <select
          className="input"
          aria-label="Agent"
          value={label ? LABEL + label : agentId}
          onChange={({ target }) => chooseWhom(target.value)}
        >
          <option value="">All agents</option>
          {labels.map((name) => (
            <option key={name} value={LABEL + name}>
              Label: {name}
            </option>
          ))}
          {agents.map(({ id, name }) => (
            <option key={id} value={id}>
              {visibleText(name)}
            </option>
          ))}
        </select>
      )}
      <Segmented label="Time range" value={range} options={RANGES} onChange={(next) => choose({ range: next })} />
    </>
  );
  return (
    <Page title="Overview" actions={<div className="overview-filters">{filters}</div>} wide>
      <Loaded query={overview}>{(figures) => <Figures overview={figures} />}</Loaded>
    </Page>
  );
}
