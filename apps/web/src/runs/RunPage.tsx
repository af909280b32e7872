import "../audit/audit.css";
import type { Activity, Run } from "@sayso/protocol/api";
import { Bot } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useParams } from "wouter";
import { hasCode, useApi, useIsAdmin, usePages, useRestedRefresh, withQuery } from "../api/index.ts";
import { ActivityRow } from "../audit/ActivityRow.tsx";
import { PagedList } from "../audit/PagedList.tsx";
import { clientName } from "../calls/index.ts";
import { Cards } from "../inbox/Cards.tsx";
import { isPending, useQueue } from "../inbox/useQueue.ts";
import { NotFound } from "../shell/NotFound.tsx";
import { Badge, Button, Card, Loaded, Page, Time, Visible } from "../ui/index.ts";
import { EraseTask, StopRun } from "./RunActions.tsx";
import { RunFacts } from "./RunFacts.tsx";
import { runLabel, runStanding } from "./standing.ts";
import { useFreshRuns } from "./useFreshRuns.ts";
import { Word } from "./Word.tsx";

function Summary({ run }: { run: Run }): ReactNode {
  const { allowed, held, denied } = run.calls;
  return (
    <Card>
      <RunFacts place={run}>
        {run.client && (
          <span>
            <Bot size={14} aria-label="Client" />
            <span>
              <Visible text={clientName(run.client)} />
            </span>
          </span>
        )}
      </RunFacts>
      <Word quotes={{ Task: run.task }} />
      {run.taskErased && <p className="muted small">Its task has been erased.</p>}
      <dl className="run-counts">
        {Object.entries({ Allowed: allowed, Held: held, Denied: denied }).map(([name, count]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{count.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <p className="run-standing" role="status">
        <Visible text={runStanding(run)} />
      </p>
    </Card>
  );
}

function Waiting({ run }: { run: Run }): ReactNode {
  const { cards, showMore } = useQueue({ runId: run.id }, []);
  const [answered, setAnswered] = useState<string[]>([]);
  if (cards.length === 0) return null;
  const open = cards.filter(({ request }) => isPending(request)).length;
  return (
    <section className="stack-sm" aria-label="What it asks">
      <h2 className="run-section">What it asks</h2>
      <Cards cards={cards} inRun answered={answered} onAnswered={(ids) => setAnswered((all) => [...all, ...ids])} />
      {open > 0 && run.pendingRequests > open && <Button onClick={showMore}>Show more</Button>}
    </section>
  );
}

function Calls({ runId }: { runId: string }): ReactNode {
  const query = usePages<Activity>(null, withQuery("/v1/audit/decisions", { runId }));
  useRestedRefresh("log", query);
  return (
    <section className="stack-sm" aria-label="What it did">
      <h2 className="run-section">What it did, newest first</h2>
      <PagedList
        label="Calls"
        query={query}
        empty={<p className="muted">It has made no call.</p>}
        row={(activity) => <ActivityRow key={activity.index} activity={activity} inRun />}
      />
    </section>
  );
}

function Whole({ run }: { run: Run }): ReactNode {
  const { text, tone } = runLabel(run);
  const mayErase = useIsAdmin() && run.task !== null;
  const description = (
    <span className="row">
      <Badge tone={tone}>{text}</Badge>
      <span>
        <Link href={`/agents/${run.agent.id}`}>
          <Visible text={run.agent.name} />
        </Link>{" "}
        · started <Time at={run.startedAt} />
      </span>
    </span>
  );
  return (
    <Page
      title="Run"
      back={{ href: "/audit?view=runs", label: "Runs" }}
      description={description}
      actions={<StopRun run={run} />}
    >
      <Summary run={run} />
      <Waiting run={run} />
      <Calls runId={run.id} />
      {mayErase && <EraseTask run={run} />}
    </Page>
  );
}

export default function RunPage(): ReactNode {
  const { id = "" } = useParams();
  const query = useApi<Run>("requests", `/v1/runs/${encodeURIComponent(id)}`);
  useFreshRuns(query);
  if (hasCode(query.error, "not_found", "forbidden", "invalid_input")) return <NotFound />;
  return <Loaded query={query}>{(run) => <Whole key={run.id} run={run} />}</Loaded>;
}
