import type { Page, Person } from "@sayso/protocol/api";
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAgents, useApi } from "../api/index.ts";
import { Button, Card, Segmented } from "../ui/index.ts";
import { FilterChips } from "./FilterChips.tsx";
import { MomentField, NamedSelect, SearchField } from "./FilterFields.tsx";
import { type Filters, NO_FILTERS } from "./useFilters.ts";

const VERDICTS = [
  { value: "", label: "All" },
  { value: "allow", label: "Allowed" },
  { value: "hold", label: "Held" },
  { value: "deny", label: "Denied" },
];

export function FilterBar({
  filters,
  change,
}: {
  filters: Filters;
  change(change: Partial<Filters>): void;
}): ReactNode {
  const { q, verdict, ...more } = filters;
  const [open, setOpen] = useState(false);
  const agents = useAgents().data;
  const people = useApi<Page<Person>>(
    "people",
    open || more.personId ? "/v1/people?removed=include" : null,
  ).data?.items.map(({ id, name, removedAt }) => ({ id, name: removedAt ? `${name} (removed)` : name }));
  return (
    <search className="stack-sm">
      <div className="audit-search">
        <SearchField
          label={<span className="sr-only">Search</span>}
          placeholder="Search calls"
          value={q}
          onChange={(q) => change({ q })}
        />
        <Button icon={SlidersHorizontal} aria-expanded={open} onClick={() => setOpen(!open)}>
          Filters
        </Button>
        <Segmented label="Verdict" value={verdict} options={VERDICTS} onChange={(verdict) => change({ verdict })} />
      </div>
      {!open && <FilterChips filters={filters} names={[...(agents ?? []), ...(people ?? [])]} change={change} />}
      {open && (
        <Card>
          <div className="audit-filters">
            <NamedSelect
              label="Agent"
              any="Any"
              choices={agents}
              value={more.agentId}
              onChange={(agentId) => change({ agentId })}
            />
            <NamedSelect
              label="Answered by"
              any="Any"
              choices={people}
              value={more.personId}
              onChange={(personId) => change({ personId })}
            />
            <SearchField
              label="Tool"
              placeholder="Exact name"
              value={more.tool}
              onChange={(tool) => change({ tool })}
            />
            <MomentField label="From" value={more.from} onChange={(from) => change({ from })} />
            <MomentField label="Until" value={more.to} onChange={(to) => change({ to })} />
            <Button variant="ghost" onClick={() => change(NO_FILTERS)}>
              Clear all
            </Button>
          </div>
        </Card>
      )}
    </search>
  );
}
