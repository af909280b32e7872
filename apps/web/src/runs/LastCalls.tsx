import { CONNECT_TOOL } from "@sayso/protocol";
import type { Activity, HeldRequest, Page } from "@sayso/protocol/api";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useApi, withQuery } from "../api/index.ts";
import { labelOf } from "../audit/labels.ts";
import { toolName } from "../calls/index.ts";
import { Loaded, Visible } from "../ui/index.ts";

const SHOWN = 5;

/** What the run did up to a request. A run that joined the request later is read to its end. */
function useLastCalls({ agent, run, holdIndex, createdAt }: HeldRequest): UseQueryResult<Page<Activity>> {
  const cursor = run && run.startedAt > createdAt ? undefined : holdIndex;
  const filter = { agentId: agent.id, runId: run?.id };
  return useApi<Page<Activity>>("requests", withQuery("/v1/audit/decisions", { ...filter, cursor, limit: SHOWN + 1 }));
}

/** A connection is asked for by a command, which the call does not name. The line has its height before it loads. */
export function LastCommand({ request }: { request: HeldRequest }): ReactNode {
  const last = useLastCalls(request).data?.items.find(({ tool }) => tool !== CONNECT_TOOL);
  return (
    <p className="last-command">
      <span className="call-name">just after</span>
      {last && (
        <Link href={`/audit/${last.index}`}>
          <code>
            <Visible text={last.preview?.replace(/[\n\t]+/g, " ") ?? toolName(last)} />
          </code>
        </Link>
      )}
    </p>
  );
}

export function LastCalls({ request }: { request: HeldRequest }): ReactNode {
  const query = useLastCalls(request);
  return (
    <Loaded query={query}>
      {({ items }) => {
        const calls = items.filter(({ index }) => index !== request.holdIndex).slice(0, SHOWN);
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
