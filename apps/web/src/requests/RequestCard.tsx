import "./requests.css";
import type { HeldRequest } from "@sayso/protocol/api";
import { CirclePause, PencilLine } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Link } from "wouter";
import { CallView, toolName } from "../calls/index.ts";
import { Avatar, Disclosure, Notice, Time, Visible } from "../ui/index.ts";
import type { Reading } from "./reading.ts";

function Content({ request, reading }: { request: HeldRequest; reading: Reading }): ReactNode {
  if (reading.kind === "long")
    return <Notice tone="neutral">This call is too long for a list. Open it to read it whole.</Notice>;
  if (reading.kind === "erased") return <Notice tone="neutral">The arguments of this call have been erased.</Notice>;
  if (reading.kind !== "readable") {
    return (
      <Notice tone="danger" title="This call does not match its hash">
        It is not shown, and it cannot be approved. Deny it, and check the service.
      </Notice>
    );
  }
  const asked = <CallView call={reading.asked.call} marks={request.marks} />;
  if (!reading.edited) return asked;
  return (
    <>
      <Notice icon={PencilLine} title="Edited by an approver">
        The approval covers these arguments, not those that the agent sent.
      </Notice>
      <CallView call={reading.edited.call} />
      <Disclosure summary="What the agent sent">{asked}</Disclosure>
    </>
  );
}

interface RequestCardProps {
  request: HeldRequest;
  reading: Reading;
  /** The answers, or what became of it. They come last, so that reaching them means passing the whole call. */
  children: ReactNode;
}

export function RequestCard({ request, reading, children }: RequestCardProps): ReactNode {
  const headingId = useId();
  return (
    <article className="card request stack" aria-labelledby={headingId}>
      <header className="request-header">
        <Avatar name={request.agent.name} />
        <h2 id={headingId} className="grow">
          <span className="request-agent">
            <strong>
              <Visible text={request.agent.name} />
            </strong>{" "}
            {request.state === "pending" ? "wants" : "asked"} to use{" "}
          </span>
          <span className="request-tool">
            <Visible text={toolName(request)} />
          </span>
        </h2>
        <Link href={`/requests/${request.id}`} className="request-age">
          <Time at={request.createdAt} short />
        </Link>
      </header>
      <Content request={request} reading={reading} />
      <p className="request-reason">
        <CirclePause size={17} aria-hidden />
        <span>
          <span className="sr-only">Why it was held: </span>
          <Visible text={request.reason} />
        </span>
      </p>
      <footer className="request-footer stack">{children}</footer>
    </article>
  );
}
