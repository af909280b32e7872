import type { Activity } from "@sayso/protocol/api";
import { ScrollText, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { hasCode, SLOW_ANSWER_SECONDS, usePages, useRestedRefresh, withQuery } from "../api/index.ts";
import { Button, Empty } from "../ui/index.ts";
import { ActivityRow } from "./ActivityRow.tsx";
import { FilterBar } from "./FilterBar.tsx";
import { PagedList } from "./PagedList.tsx";
import { asQuery, NO_FILTERS, useFilters } from "./useFilters.ts";

export function Calls(): ReactNode {
  const [filters, change] = useFilters();
  // A search may read the whole log, so it rests between rounds.
  const query = usePages<Activity>(null, withQuery("/v1/audit/decisions", asQuery(filters)), SLOW_ANSWER_SECONDS);
  useRestedRefresh("log", query);
  const clear = <Button onClick={() => change(NO_FILTERS)}>Clear the filters</Button>;
  if (hasCode(query.error, "invalid_input")) {
    return (
      <Empty icon={SearchX} tone="warn" title="This address has a filter that cannot be read" action={clear}>
        {query.error?.message}
      </Empty>
    );
  }
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty icon={SearchX} tone="neutral" title="No calls match" action={clear} />
  ) : (
    <Empty icon={ScrollText} title="No calls yet">
      Every call that an agent makes will be here, with proof of who allowed it.
    </Empty>
  );
  return (
    <>
      <FilterBar filters={filters} change={change} />
      <PagedList
        label="Calls"
        query={query}
        empty={empty}
        row={(activity) => <ActivityRow key={activity.index} activity={activity} />}
      />
    </>
  );
}
