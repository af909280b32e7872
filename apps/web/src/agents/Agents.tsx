import "./agents.css";
import "../fleet/fleet.css";
import type { Agent } from "@sayso/protocol/api";
import { Bot, Plus, SearchX, Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSearchParams } from "wouter";
import { useAgents, useIsAdmin } from "../api/index.ts";
import { NamedSelect, SearchField } from "../audit/FilterFields.tsx";
import { LabelBar } from "../fleet/LabelBar.tsx";
import { LabelDialog } from "../fleet/LabelDialog.tsx";
import { matches, OTHER_ORDERS, type Stops, sorted, useStops } from "../fleet/listing.ts";
import { withLabel } from "../fleet/names.ts";
import { OpenProposals } from "../fleet/OpenProposals.tsx";
import { Some } from "../fleet/Some.tsx";
import { Button, ButtonLink, Card, Disclosure, Empty, List, Loaded, Page, plural } from "../ui/index.ts";
import { AgentRow } from "./AgentRow.tsx";
import { FreezeAll } from "./Freeze.tsx";

const ROWS_AT_ONCE = 50;
/** So few agents need no search. */
const A_HANDFUL = 5;

function AgentList({ agents, stops }: { agents: Agent[]; stops: Map<string, Stops> }): ReactNode {
  return (
    <Some of={agents} step={ROWS_AT_ONCE}>
      {(shown) => (
        <Card>
          <List>
            {shown.map((agent) => (
              <AgentRow key={agent.id} agent={agent} stops={stops.get(agent.id)} />
            ))}
          </List>
        </Card>
      )}
    </Some>
  );
}

/** The search lives in the address, so that it can be linked to and survives the back button. */
function useSearchField(name: string): { value: string; onChange(value: string): void } {
  const [parameters, setParameters] = useSearchParams();
  const onChange = (value: string): void => {
    const all = { ...Object.fromEntries(new URLSearchParams(location.search)), [name]: value };
    setParameters(
      Object.entries(all).filter(([, kept]) => kept !== ""),
      { replace: true },
    );
  };
  return { value: parameters.get(name) ?? "", onChange };
}

function Fleet({ agents }: { agents: Agent[] }): ReactNode {
  const isAdmin = useIsAdmin();
  const stops = useStops();
  const [search, label, order] = [useSearchField("q"), useSearchField("label"), useSearchField("order")];
  const [labelling, setLabelling] = useState(false);
  const current = agents.filter(({ revokedAt }) => !revokedAt);
  const labels = [...new Set(current.flatMap((agent) => agent.labels))].sort();
  const labelled = withLabel(agents, label.value);
  const found = agents.filter(
    (agent) => matches(agent, search.value) && (!label.value || agent.labels.includes(label.value)),
  );
  const shown = sorted(
    found.filter(({ revokedAt }) => !revokedAt),
    order.value,
    stops,
  );
  const revoked = found.filter(({ revokedAt }) => revokedAt);
  const isSearchable = agents.length > A_HANDFUL || labels.length > 0 || Boolean(search.value || label.value);
  const hidden = (text: string): ReactNode => <span className="sr-only">{text}</span>;
  return (
    <>
      {isSearchable && (
        <search className="fleet-filters">
          <SearchField label={hidden("Search agents")} placeholder="Search names, labels, mandates" {...search} />
          <NamedSelect
            label={hidden("Label")}
            any="Any label"
            choices={labels.map((id) => ({ id, name: id }))}
            {...label}
          />
          <NamedSelect label={hidden("Order")} any="By name" choices={OTHER_ORDERS} {...order} />
        </search>
      )}
      {labelled.length > 0 && <LabelBar label={label.value} agents={labelled} />}
      {shown.length > 0 && current.length > 1 && (
        <div className="row spread">
          <p className="muted small" role="status">
            {shown.length < current.length && `${shown.length.toLocaleString("en")} of `}
            {plural(current.length, "agent")}
          </p>
          {isAdmin && (
            <Button size="small" variant="ghost" icon={Tag} onClick={() => setLabelling(true)}>
              Add a label
            </Button>
          )}
        </div>
      )}
      {shown.length > 0 && <AgentList agents={shown} stops={stops} />}
      {shown.length === 0 && current.length > 0 && <Empty icon={SearchX} title="No agent matches" />}
      {current.length === 0 && (
        <Empty icon={Bot} title="No agents">
          {isAdmin
            ? "Add one for each job that should act under rules of its own."
            : "None has been set up for you to see. An admin can change that."}
        </Empty>
      )}
      {revoked.length > 0 && (
        <Disclosure summary={`Revoked (${revoked.length})`}>
          <AgentList agents={revoked} stops={stops} />
        </Disclosure>
      )}
      {labelling && <LabelDialog agents={shown} onClose={() => setLabelling(false)} />}
    </>
  );
}

export default function Agents(): ReactNode {
  const actions = useIsAdmin() && (
    <>
      <FreezeAll />
      <ButtonLink href="/start" variant="primary" size="small" icon={Plus}>
        New agent
      </ButtonLink>
    </>
  );
  return (
    <Page title="Agents" description="Each has its own key and its own mandate." actions={actions}>
      <OpenProposals />
      <Loaded query={useAgents()}>{(agents) => <Fleet agents={agents} />}</Loaded>
    </Page>
  );
}
