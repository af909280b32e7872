import type { Run } from "@sayso/protocol/api";
import { ListTree } from "lucide-react";
import type { ReactNode } from "react";
import { useAgents, usePages, withQuery } from "../api/index.ts";
import { RunRow } from "../runs/RunRow.tsx";
import { useFreshRuns } from "../runs/useFreshRuns.ts";
import { Empty } from "../ui/index.ts";
import { FilterChips } from "./FilterChips.tsx";
import { PagedList } from "./PagedList.tsx";
import { NO_FILTERS, useFilters } from "./useFilters.ts";

export function Runs(): ReactNode {
  const [{ agentId }, change] = useFilters();
  const query = usePages<Run>("requests", withQuery("/v1/runs", { agentId }));
  useFreshRuns(query);
  const empty = (
    <Empty icon={ListTree} title="No runs yet">
      A run is one job of an agent, from start to end. Start one with <code>sayso run</code>.
    </Empty>
  );
  return (
    <>
      <FilterChips filters={{ ...NO_FILTERS, agentId }} names={useAgents().data ?? []} change={change} />
      <PagedList label="Runs" query={query} empty={empty} row={(run) => <RunRow key={run.id} run={run} />} />
    </>
  );
}
