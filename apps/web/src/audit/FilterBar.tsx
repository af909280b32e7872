import type { Page, Person } from "@sayso/protocol/api";
import { SlidersHorizontal } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { useAgents, useApi } from "../api/index.ts";
import { Button, Card, Segmented, SelectField, TextField } from "../ui/index.ts";
import { type Filters, NO_FILTERS } from "./useFilters.ts";

const TYPING_PAUSE_MS = 300;

const VERDICTS = [
  { value: "", label: "All" },
  { value: "allow", label: "Allowed" },
  { value: "hold", label: "Held" },
  { value: "deny", label: "Denied" },
];

/** Reports its text once the typing pauses. */
function SearchField({ value, onChange, ...rest }: ComponentProps<typeof TextField>): ReactNode {
  const [typing, setTyping] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  function type(text: string): void {
    setTyping(text);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      onChange?.(text);
      setTyping(undefined);
    }, TYPING_PAUSE_MS);
  }
  return (
    <TextField type="search" autoCapitalize="off" maxLength={200} value={typing ?? value} onChange={type} {...rest} />
  );
}

/** Shows local time, and keeps UTC in the address. */
function MomentField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  const date = new Date(value);
  const local = Number.isNaN(date.getTime())
    ? ""
    : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  return (
    <TextField
      label={label}
      type="datetime-local"
      max="9999-12-31T23:59"
      value={local}
      onChange={(text) => onChange(new Date(text).toJSON() ?? "")}
    />
  );
}

function NamedSelect({
  any,
  choices,
  ...rest
}: { any: string; choices?: { id: string; name: string }[] } & ComponentProps<typeof SelectField>): ReactNode {
  return (
    <SelectField {...rest}>
      <option value="">{any}</option>
      {choices?.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}

export function FilterBar({
  filters,
  change,
}: {
  filters: Filters;
  change(change: Partial<Filters>): void;
}): ReactNode {
  const { q, verdict, ...more } = filters;
  const inUse = Object.values(more).filter(Boolean).length;
  const [open, setOpen] = useState(inUse > 0);
  const agents = useAgents().data;
  const people = useApi<Page<Person>>("people", open ? "/v1/people" : null).data?.items;
  return (
    <search className="stack-sm">
      <div className="audit-search">
        <SearchField
          label={<span className="sr-only">Search</span>}
          placeholder="Search tools and arguments"
          value={q}
          onChange={(q) => change({ q })}
        />
        <Button icon={SlidersHorizontal} aria-expanded={open} onClick={() => setOpen(!open)}>
          Filters{inUse > 0 && ` (${inUse})`}
        </Button>
        <Segmented label="Verdict" value={verdict} options={VERDICTS} onChange={(verdict) => change({ verdict })} />
      </div>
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
