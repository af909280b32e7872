import type { Activity, HeldRequest, Page } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useApi, withQuery } from "../api/index.ts";
import { labelOf } from "../audit/labels.ts";
import { toolName } from "../calls/index.ts";
import { Loaded, Visible } from "../ui/index.ts";

const SHOWN = 5;

/** What the run, or else the agent, did up to a request. A run that joined the request later is read to its end. */
export function LastCalls({ request: { agent, run, holdIndex, createdAt } }: { request: HeldRequest }): ReactNode {
  const cursor = run && run.startedAt > createdAt ? undefined : holdIndex;
  const filter = { agentId: agent.id, runId: run?.id };
  const query = useApi<Page<Activity>>(
    "requests",
    withQuery("/v1/audit/decisions", { ...filter, cursor, limit: SHOWN + 1 }),
  );
  return (
    <Loaded query={query}>
      {({ items }) => {
        const calls = items.filter(({ index }) => index !== holdIndex).slice(0, SHOWN);
        if (calls.length === 0) return <p className="muted small">This was its first call.</p>;
        return (
          <ol className="plain-list last-calls" aria-label="Its last calls">
            {calls.toReversed().map((call) => (
              <li key={call.index}>
                <Link href={`/audit/${call.index}`}>
                  <strong>
                    <Visible text={toolName(call)} />
                  </strong>
                  <code>
                    <Visible text={call.preview?.replace(/[\n\t]+/g, " ") ?? ""} />
                  </code>
                  <span data-tone={labelOf(call).tone}>{labelOf(call).text}</span>
                </Link>
              </li>
            ))}
          </ol>
        );
      }}
    </Loaded>
  );
}
