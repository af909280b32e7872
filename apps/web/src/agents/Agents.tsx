import "./agents.css";
import type { Agent } from "@sayso/protocol/api";
import { Bot, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useAgents, useIsAdmin } from "../api/index.ts";
import { Avatar, Badge, ButtonLink, Card, Disclosure, Empty, List, Loaded, Page, Time, Visible } from "../ui/index.ts";
import { AgentBadge } from "./AgentBadge.tsx";
import { FreezeAgent, FreezeAll } from "./Freeze.tsx";

function AgentRow({ agent }: { agent: Agent }): ReactNode {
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
          {agent.lastCallAt ? (
            <span>
              Last call <Time at={agent.lastCallAt} />
            </span>
          ) : (
            "No calls yet"
          )}
        </div>
      </div>
      <FreezeAgent agent={agent} />
    </li>
  );
}

function AgentList({ agents }: { agents: Agent[] }): ReactNode {
  return (
    <Card>
      <List>
        {agents.map((agent) => (
          <AgentRow key={agent.id} agent={agent} />
        ))}
      </List>
    </Card>
  );
}

export default function Agents(): ReactNode {
  const isAdmin = useIsAdmin();
  const actions = isAdmin && (
    <>
      <FreezeAll />
      <ButtonLink href="/start" variant="primary" size="small" icon={Plus}>
        New agent
      </ButtonLink>
    </>
  );
  return (
    <Page title="Agents" description="Each has its own key and its own mandate." actions={actions}>
      <Loaded query={useAgents()}>
        {(agents) => {
          const current = agents.filter(({ revokedAt }) => !revokedAt);
          const revoked = agents.filter(({ revokedAt }) => revokedAt);
          return (
            <>
              {current.length > 0 ? (
                <AgentList agents={current} />
              ) : (
                <Empty icon={Bot} title="No agents">
                  {isAdmin
                    ? "Add one for each job that should act under rules of its own."
                    : "None has been set up for you to see. An admin can change that."}
                </Empty>
              )}
              {revoked.length > 0 && (
                <Disclosure summary={`Revoked (${revoked.length})`}>
                  <AgentList agents={revoked} />
                </Disclosure>
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
