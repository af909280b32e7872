import "./fleet.css";
import type { Mandate } from "@sayso/mandate";
import type { Agent } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { MandateSummary } from "../mandate/MandateSummary.tsx";
import { Changes, useChanges } from "../mandate/review/Changes.tsx";
import { useMandated } from "../mandate/useMandated.ts";
import { Badge, Disclosure, Loaded, plural, Visible } from "../ui/index.ts";
import { AllNames } from "./AllNames.tsx";
import { byMandate, namesOf } from "./names.ts";
import { Some } from "./Some.tsx";

const GROUPS_OPEN = 3;
const GROUPS_AT_ONCE = 10;

function standingOf({ mandate }: Agent): string {
  if (!mandate) return "no mandate";
  return `“${mandate.name}”${mandate.revoked ? ", revoked" : ""}`;
}

function Group({ agents, mandate, open }: { agents: [Agent, ...Agent[]]; mandate: Mandate; open: boolean }): ReactNode {
  const [first] = agents;
  const mandated = useMandated(first.id);
  const inForce = mandated.data?.inForce;
  const changes = useChanges(inForce ?? null, inForce ? mandate : undefined);
  const widening = changes.filter(({ direction }) => direction === "widens").length;
  const summary = (
    <span className="row fleet-group">
      <Visible text={agents.length > 1 ? plural(agents.length, "agent") : first.name} />
      {inForce === null && <Badge tone="warn">First mandate</Badge>}
      {inForce && <Badge>{changes.length > 0 ? plural(changes.length, "change") : "No change"}</Badge>}
      {widening > 0 && <Badge tone="warn">{widening === 1 ? "1 widens" : `${widening} widen`}</Badge>}
    </span>
  );
  return (
    <Disclosure summary={summary} open={open && (inForce === null || changes.length > 0)}>
      <p className="muted small">
        <Visible text={`${namesOf(agents)}. Today: ${standingOf(first)}.`} />
      </p>
      <AllNames of={agents} />
      <Loaded query={mandated}>
        {() => (inForce ? <Changes before={inForce} after={mandate} /> : <MandateSummary mandate={mandate} />)}
      </Loaded>
    </Disclosure>
  );
}

/** What a mandate would change for each agent. Those with the same rules today share one account. */
export function Differences({
  agents,
  mandate,
  folded,
}: {
  agents: Agent[];
  mandate: Mandate;
  folded?: boolean;
}): ReactNode {
  // A newcomer's account is the whole mandate, which would bury what changes for the others.
  const isOpen = ([first]: [Agent, ...Agent[]], place: number): boolean =>
    !folded && place < GROUPS_OPEN && (first.mandate !== null || agents.every((agent) => !agent.mandate));
  return (
    <Some of={byMandate(agents)} step={GROUPS_AT_ONCE}>
      {(groups) =>
        groups.map((group, place) => (
          <Group key={group[0].id} agents={group} mandate={mandate} open={isOpen(group, place)} />
        ))
      }
    </Some>
  );
}
