import type { HeldRequest } from "@sayso/protocol/api";
import { type ReactNode, useState } from "react";
import { Link, useParams } from "wouter";
import { hasCode, useAgents } from "../api/index.ts";
import { NotFound } from "../shell/NotFound.tsx";
import { Button, ButtonLink, Disclosure, Facts, formatTime, Loaded, Page, plural, Visible } from "../ui/index.ts";
import { Answers } from "./Answers.tsx";
import { DenyDialog } from "./Refusals.tsx";
import { RequestCard } from "./RequestCard.tsx";
import { useReading } from "./reading.ts";
import { StandingNotice } from "./StandingNotice.tsx";
import { standingOf } from "./standing.ts";
import { useWholeRequest } from "./useWholeRequest.ts";

function Details({ request }: { request: HeldRequest }): ReactNode {
  const { agent, holdIndex, decisionIndex, rules, edit, closedAt, run } = request;
  return (
    <Disclosure summary="Details">
      <Facts
        facts={{
          Agent: (
            <Link href={`/agents/${agent.id}`}>
              <Visible text={agent.name} />
            </Link>
          ),
          Run: run && <Link href={`/runs/${run.id}`}>Started {formatTime(run.startedAt)}</Link>,
          Asked: formatTime(request.createdAt),
          [closedAt ? "Ended" : "Expires"]: formatTime(closedAt ?? request.expiresAt),
          Rules: rules.length > 0 && <Visible text={rules.join(", ")} />,
          "Call hash": <code>{request.callHash}</code>,
          "Edited call hash": edit && <code>{edit.callHash}</code>,
          Hold: <Link href={`/audit/${holdIndex}`}>Log entry {holdIndex}</Link>,
          Receipt: decisionIndex !== null && <Link href={`/audit/${decisionIndex}`}>Log entry {decisionIndex}</Link>,
        }}
      />
    </Disclosure>
  );
}

/** An approval that has not been used can still be taken back. */
function Withdraw({ request }: { request: HeldRequest }): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button variant="danger" onClick={() => setOpen(true)}>
        Deny after all
      </Button>
      {open && <DenyDialog requests={[request]} onClose={close} onAnswered={close} />}
    </>
  );
}

function Whole({ request }: { request: HeldRequest }): ReactNode {
  const reading = useReading(request, false);
  const isPending = request.state === "pending";
  const waiting = useAgents().data?.reduce((sum, agent) => sum + agent.pendingRequests, 0) ?? 0;
  return (
    <>
      <p className="sr-only" role="status">
        {standingOf(request).label}
      </p>
      <RequestCard request={request} reading={reading}>
        {isPending ? (
          <Answers request={request} reading={reading} onAnswered={() => {}} />
        ) : (
          <StandingNotice request={request} />
        )}
        {request.state === "approved" && request.canDecide && <Withdraw request={request} />}
      </RequestCard>
      {!isPending && waiting > 0 && (
        <ButtonLink href="/" variant="primary">
          {plural(waiting, "more request")} in the inbox
        </ButtonLink>
      )}
      <Details request={request} />
    </>
  );
}

/** Where an approval link leads. Opening it decides nothing. */
export function RequestPage(): ReactNode {
  const { id = "" } = useParams();
  const query = useWholeRequest(id);
  if (hasCode(query.error, "not_found", "forbidden")) return <NotFound />;
  return (
    <Page title="Request" untitled back={{ href: "/", label: "Inbox" }}>
      <Loaded query={query}>{(request) => <Whole request={request} />}</Loaded>
    </Page>
  );
}
