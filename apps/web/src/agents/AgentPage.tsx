import type { AgentDetail } from "@sayso/protocol/api";
import { Inbox, ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useParams } from "wouter";
import { hasCode, useApi, useIsAdmin } from "../api/index.ts";
import { AgentLabels } from "../fleet/AgentLabels.tsx";
import { RecentRuns } from "../runs/RecentRuns.tsx";
import { NotFound } from "../shell/NotFound.tsx";
import { ButtonLink, Card, Disclosure, formatTime, Loaded, Notice, Page, plural } from "../ui/index.ts";
import { AccessCard } from "./AccessCard.tsx";
import { AgentBadge } from "./AgentBadge.tsx";
import { AgentFacts } from "./AgentRow.tsx";
import { Budgets } from "./Budgets.tsx";
import { FreezeAgent, FrozenNotice } from "./Freeze.tsx";
import { MandateCard } from "./MandateCard.tsx";
import { Setup } from "./Setup.tsx";

/** A trial call does not mean that the agent has been connected. */
const NEW_FOR_MS = 24 * 3_600_000;

function Details({ agent }: { agent: AgentDetail }): ReactNode {
  const mayManage = useIsAdmin() && !agent.revokedAt;
  // Read once, so that the first call does not fold the instructions away under the reader.
  const [isNew] = useState(!agent.lastCallAt || Date.now() - Date.parse(agent.createdAt) < NEW_FOR_MS);
  const description = (
    <span className="row">
      <AgentBadge agent={agent} />
      <AgentFacts agent={agent} />
    </span>
  );
  const actions = (
    <>
      <ButtonLink href={`/audit?agentId=${agent.id}`} size="small" icon={ScrollText}>
        Activity
      </ButtonLink>
      <FreezeAgent agent={agent} />
    </>
  );
  const toInbox = (
    <ButtonLink href={`/?agentId=${agent.id}`} size="small">
      Open
    </ButtonLink>
  );
  return (
    <Page title={agent.name} back={{ href: "/agents", label: "Agents" }} description={description} actions={actions}>
      {agent.revokedAt && (
        <Notice tone="neutral">
          Revoked on {formatTime(agent.revokedAt)}. Its key no longer works, and its history stays in the log.
        </Notice>
      )}
      {agent.frozen && !agent.revokedAt && <FrozenNotice agent={agent} />}
      {agent.pendingRequests > 0 && (
        <Notice
          tone="warn"
          icon={Inbox}
          title={`${plural(agent.pendingRequests, "request")} waiting`}
          action={toInbox}
        />
      )}
      {agent.needsKey && !agent.revokedAt && (
        <Notice tone="warn" title="This agent needs a new key">
          Its key ended when access to the service was recovered from the host.{mayManage && " Replace it below."}
        </Notice>
      )}
      <RecentRuns agentId={agent.id} />
      <Budgets budgets={agent.budgets} />
      <MandateCard agent={agent} mayManage={mayManage} />
      {!agent.revokedAt && (
        <Card title="Connect" description="On the machine where the agent runs.">
          <Disclosure summary="What to install and paste" open={isNew}>
            <Setup agent={agent} agentKey={null} />
          </Disclosure>
        </Card>
      )}
      <AgentLabels agent={agent} mayManage={mayManage} />
      {mayManage && <AccessCard agent={agent} />}
    </Page>
  );
}

export default function AgentPage(): ReactNode {
  const { id = "" } = useParams();
  // Each allowed call can change what a limit has left.
  const query = useApi<AgentDetail>("agents", `/v1/agents/${encodeURIComponent(id)}`, { refetchInterval: 5000 });
  if (hasCode(query.error, "not_found", "forbidden")) return <NotFound />;
  return <Loaded query={query}>{(agent) => <Details agent={agent} />}</Loaded>;
}
