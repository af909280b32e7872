import type { Agent } from "@sayso/protocol/api";
import { Tag } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { clientOf, containmentOf, type Stops } from "../fleet/listing.ts";
import { Avatar, Badge, plural, Time, Visible } from "../ui/index.ts";
import { AgentBadge } from "./AgentBadge.tsx";
import { FreezeAgent } from "./Freeze.tsx";

const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

export function AgentFacts({ agent, stops }: { agent: Agent; stops?: Stops }): ReactNode {
  const stopped =
    stops &&
    `${PERCENT.format(stops.stopped / stops.calls)} of ${plural(stops.calls, "call")} stopped in ${plural(stops.days, "day")}`;
  const facts = [clientOf(agent), containmentOf(agent), stopped].filter(Boolean);
  if (!agent.lastCallAt) return "No calls yet";
  return (
    <span>
      Last call <Time at={agent.lastCallAt} />
      {facts.map((fact) => ` · ${fact}`)}
    </span>
  );
}

export function AgentRow({ agent, stops }: { agent: Agent; stops?: Stops }): ReactNode {
  return (
    <li className="list-row agent-row">
      <Avatar name={agent.name} tone={agent.revokedAt ? "neutral" : "accent"} />
      <div className="grow">
        <Link href={`/agents/${agent.id}`} className="list-title">
          <Visible text={agent.name} />
        </Link>
        <div className="row muted small">
          <AgentBadge agent={agent} />
          {agent.pendingRequests > 0 && <Badge tone="warn">{agent.pendingRequests.toLocaleString("en")} waiting</Badge>}
          {agent.labels.map((label) => (
            <Badge key={label} icon={Tag}>
              {label}
            </Badge>
          ))}
        </div>
      </div>
      <FreezeAgent agent={agent} />
      <p className="agent-facts muted small">
        <AgentFacts agent={agent} stops={stops} />
      </p>
    </li>
  );
}
