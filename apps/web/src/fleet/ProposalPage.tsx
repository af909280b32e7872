import { readMandate } from "@sayso/mandate";
import type { Agent, Proposal } from "@sayso/protocol/api";
import { type ReactNode, useMemo, useState } from "react";
import { useParams } from "wouter";
import { api, hasCode, useAction, useAgents, useApi, useIsAdmin } from "../api/index.ts";
import { MandateSummary } from "../mandate/MandateSummary.tsx";
import { NotFound } from "../shell/NotFound.tsx";
import {
  Button,
  Card,
  ConfirmDialog,
  Facts,
  Loaded,
  Notice,
  Page,
  TextArea,
  Time,
  toast,
  Visible,
} from "../ui/index.ts";
import { FleetReview } from "./FleetReview.tsx";
import { idsOf, namesOf } from "./names.ts";
import { OpenProposals } from "./OpenProposals.tsx";

function Decline({ id }: { id: string }): ReactNode {
  const [asking, setAsking] = useState(false);
  const [note, setNote] = useState("");
  const close = (): void => setAsking(false);
  const decline = useAction(() => api.post(`/v1/proposals/${id}/decline`, { note }), close);
  return (
    <>
      <Button onClick={() => setAsking(true)}>Decline</Button>
      {asking && (
        <ConfirmDialog title="Decline this proposal?" confirmLabel="Decline proposal" action={decline} onClose={close}>
          <TextArea label="Why (optional)" value={note} onChange={setNote} maxLength={2000} />
        </ConfirmDialog>
      )}
    </>
  );
}

function Ending({ proposal: { state, closedBy, closedAt, answer } }: { proposal: Proposal }): ReactNode {
  if (!closedBy || !closedAt) return null;
  const verb = { open: "", signed: "Signed", declined: "Declined", replaced: "Replaced with a newer proposal" }[state];
  const title = (
    <>
      {verb} by <Visible text={closedBy.name} /> <Time at={closedAt} />
    </>
  );
  return (
    <Notice tone={state === "signed" ? "ok" : "neutral"} title={title}>
      {answer && <Visible text={answer} />}
    </Notice>
  );
}

function Source({ proposal: { agents, label, commitUrl, note } }: { proposal: Proposal }): ReactNode {
  const commit = commitUrl && (
    <a href={commitUrl} target="_blank" rel="noreferrer">
      {commitUrl.replace(/^https:\/\//, "").replace(/([0-9a-f]{10})[0-9a-f]{30,}$/, "$1")}
    </a>
  );
  const said = note && (
    <span className="fleet-note">
      <Visible text={note} />
    </span>
  );
  return (
    <Card>
      <Facts facts={{ For: <Visible text={namesOf(agents)} />, Label: label, Commit: commit, Note: said || null }} />
      {(commit || said) && (
        <p className="muted small">Sayso has not checked that the link or the note fits the rules below.</p>
      )}
    </Card>
  );
}

function Screen({ proposal, all }: { proposal: Proposal; all: Agent[] }): ReactNode {
  const { id, state, proposedBy, proposedAt } = proposal;
  const mandate = useMemo(() => proposal.mandate && readMandate(proposal.mandate), [id, state]);
  const mayAnswer = useIsAdmin() && state === "open";
  const named = new Set(idsOf(proposal.agents));
  const agents = all.filter((agent) => named.has(agent.id) && !agent.revokedAt);
  const overtaken = proposal.agents.filter(({ baseChanged }) => baseChanged);
  const description = (
    <>
      <Visible text={`“${proposal.name}”, from ${proposedBy.name}`} /> <Time at={proposedAt} />.
    </>
  );
  return (
    <Page title="Proposed mandate" description={description} back={{ href: "/agents", label: "Agents" }}>
      <Ending proposal={proposal} />
      {state === "replaced" && <OpenProposals />}
      {overtaken.length > 0 && (
        <Notice tone="warn" title="Its base has changed">
          The mandate of <Visible text={namesOf(overtaken)} /> was signed again or revoked after this was proposed.
          Signing undoes that. The changes below are from what is in force now.
        </Notice>
      )}
      <Source proposal={proposal} />
      {mayAnswer && agents.length === 0 && (
        <Notice title="All its agents have been revoked" action={<Decline id={id} />} />
      )}
      {mandate && (
        <Card className="fleet-review" title={mayAnswer ? "Review" : "Its rules"}>
          {mayAnswer && agents.length > 0 ? (
            <FleetReview
              agents={agents}
              mandate={mandate}
              proposalId={id}
              caveat={overtaken.length > 0 && "Replace the newer changes too."}
              otherAnswer={<Decline id={id} />}
              onSigned={() => toast("The mandate is signed.")}
            />
          ) : (
            <MandateSummary mandate={mandate} brief />
          )}
        </Card>
      )}
    </Page>
  );
}

export default function ProposalPage(): ReactNode {
  const { id = "" } = useParams();
  const proposal = useApi<Proposal>("agents", `/v1/proposals/${encodeURIComponent(id)}`, { structuralSharing: false });
  const agents = useAgents();
  if (hasCode(proposal.error, "not_found", "forbidden")) return <NotFound />;
  return (
    <Loaded query={proposal}>
      {(found) => <Loaded query={agents}>{(all) => <Screen key={id} proposal={found} all={all} />}</Loaded>}
    </Loaded>
  );
}
