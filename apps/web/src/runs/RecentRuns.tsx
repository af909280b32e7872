import type { Page, Run } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useApi, withQuery } from "../api/index.ts";
import { Card, List } from "../ui/index.ts";
import { RunRow } from "./RunRow.tsx";
import { useFreshRuns } from "./useFreshRuns.ts";

export function RecentRuns({ agentId }: { agentId: string }): ReactNode {
  const query = useApi<Page<Run>>("requests", withQuery("/v1/runs", { agentId, limit: 3 }));
  useFreshRuns(query);
  if (!query.data?.items.length) return null;
  const all = query.data.next && (
    <Link href={withQuery("/audit", { view: "runs", agentId })} className="small">
      All its runs
    </Link>
  );
  return (
    <Card title="Runs" actions={all}>
      <List>
        {query.data.items.map((run) => (
          <RunRow key={run.id} run={run} ofOneAgent />
        ))}
      </List>
    </Card>
  );
}
