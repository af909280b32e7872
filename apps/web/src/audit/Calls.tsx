import type { Activity } from "@sayso/protocol/api";
import { PencilLine, ScrollText, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { hasCode, SLOW_ANSWER_SECONDS, usePages, useRestedRefresh, withQuery } from "../api/index.ts";
import { toolName } from "../calls/index.ts";
import { Badge, Button, Empty, ListRow, Time, Visible } from "../ui/index.ts";
import { FilterBar } from "./FilterBar.tsx";
import { labelOf, listed } from "./labels.ts";
import { PagedList } from "./PagedList.tsx";
import { asQuery, NO_FILTERS, useFilters } from "./useFilters.ts";

function ActivityRow({ activity }: { activity: Activity }): ReactNode {
  const { index, time, agent, preview, erased, people, outcome, verdict, request, edited } = activity;
  const { text, tone } = labelOf(activity);
  // Amber is for what still needs someone.
  const isSettledHold = verdict === "hold" && request?.state !== "pending";
  const ranEdited = edited && verdict === "allow";
  const names = listed(people.map(({ name }) => name));
  const notes = [
    request?.state === "denied" && names && `${request.answered ? "answered" : "denied"} by ${names}`,
    (request?.state === "approved" || request?.state === "used") &&
      `${edited ? "edited and approved" : "approved"} by ${names}`,
    verdict === "hold" && request?.state === "pending" && "waiting",
    verdict === "hold" && request?.state === "expired" && "expired",
    verdict === "hold" && request?.state === "released" && "now allowed",
    outcome === "error" && "ended in an error",
    outcome === "not_forwarded" && "did not run",
    erased && "arguments erased",
  ];
  return (
    <ListRow
      href={`/audit/${index}`}
      title={<Visible text={toolName(activity)} />}
      detail={
        <>
          {preview && (
            <code className="audit-preview">
              <Visible text={preview.replace(/[\n\t]+/g, " ")} />
            </code>
          )}
          <Visible text={[agent.name, ...notes].filter(Boolean).join(" · ")} /> · <Time at={time} />
        </>
      }
      trailing={
        <Badge tone={isSettledHold ? "neutral" : tone} icon={ranEdited ? PencilLine : undefined}>
          {ranEdited ? "Edited" : text}
        </Badge>
      }
    />
  );
}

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
