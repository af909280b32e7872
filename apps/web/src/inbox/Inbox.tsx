import "./inbox.css";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "wouter";
import { FreezeAll } from "../agents/Freeze.tsx";
import { useAgents, useSession } from "../api/index.ts";
import { OpenProposals } from "../fleet/OpenProposals.tsx";
import { Nudges } from "../settings/Nudges.tsx";
import { Unfinished } from "../start/Unfinished.tsx";
import { Button, Page } from "../ui/index.ts";
import { Queue } from "./Queue.tsx";
import { useSelection } from "./useSelection.ts";

/** The start page. Nothing above the cards changes its height as requests come and go. */
export default function Inbox(): ReactNode {
  const { role } = useSession().person.grant;
  const [parameters, setParameters] = useSearchParams();
  const agentId = parameters.get("agentId") ?? "";
  const { selection, toggle } = useSelection();
  const selecting = selection !== null;
  const agents = useAgents().data ?? [];
  const asking = agents.filter(({ id, pendingRequests }) => pendingRequests > 0 || id === agentId);
  const waiting = asking.reduce(
    (sum, { id, pendingRequests }) => sum + (!agentId || id === agentId ? pendingRequests : 0),
    0,
  );

  const actions = (
    <>
      {role !== "auditor" && (
        <Button
          size="small"
          icon={selecting ? undefined : ListChecks}
          disabled={!selecting && waiting < 2}
          onClick={() => toggle(!selecting)}
        >
          {selecting ? "Done" : "Select"}
        </Button>
      )}
      <FreezeAll />
    </>
  );
  const summary = (
    <span className="inbox-summary">
      <span role="status">
        {waiting === 0 ? "Nothing is waiting" : `${waiting.toLocaleString("en")} waiting for an answer`}
      </span>
      {(asking.length > 1 || agentId) && (
        <select
          aria-label="Agent"
          value={agentId}
          onChange={({ target }) => setParameters(target.value ? { agentId: target.value } : {})}
        >
          <option value="">All agents</option>
          {asking.map(({ id, name, pendingRequests }) => (
            <option key={id} value={id}>
              {name} ({pendingRequests})
            </option>
          ))}
        </select>
      )}
    </span>
  );
  return (
    <Page title="Inbox" actions={actions} description={summary}>
      <Queue
        key={agentId}
        agentId={agentId}
        waiting={waiting}
        selection={selection}
        onSelectionDone={() => toggle(false)}
      />
      {!selecting && <OpenProposals />}
      {!selecting && <Unfinished />}
      {!selecting && <Nudges />}
    </Page>
  );
}
