import "./requests.css";
import { toolOf } from "@sayso/mandate/tools";
import { type Call, CONNECT_TOOL } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { CirclePause, ListTree, PencilLine } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Link } from "wouter";
import { CallView, headlineOf, sourceOf, toolName } from "../calls/index.ts";
import { LastCalls, LastCommand } from "../runs/LastCalls.tsx";
import { RunFacts } from "../runs/RunFacts.tsx";
import { Word } from "../runs/Word.tsx";
import { Avatar, Disclosure, Fold, Notice, Time, Visible } from "../ui/index.ts";
import { Boundary } from "./Boundary.tsx";
import type { Reading } from "./reading.ts";

interface Read {
  request: HeldRequest;
  reading: Reading;
}

/** Beside a shell command, a coding agent says what the command is for. That has no effect, and need not be true. */
function descriptionIn(call: Call): string | undefined {
  const { description } = call.arguments;
  return toolOf(call)?.action === "shell" && typeof description === "string" ? description : undefined;
}

function reasonIn({ request, reading }: Read): string | undefined {
  return request.said ?? (reading.kind === "readable" ? descriptionIn(reading.asked.call) : undefined);
}

function Content({ request, reading, word }: Read & { word: ReactNode }): ReactNode {
  if (reading.kind === "long")
    return (
      <>
        <Notice tone="neutral">This call is too long for a list. Open it to read it whole.</Notice>
        {word}
      </>
    );
  if (reading.kind === "erased") return <Notice tone="neutral">The arguments of this call have been erased.</Notice>;
  if (reading.kind !== "readable") {
    return (
      <Notice tone="danger" title="This call does not match its hash">
        It is not shown, and it cannot be approved. Deny it, and check the service.
      </Notice>
    );
  }
  const { asked, edited } = reading;
  const { run, tool } = request;
  const reason = reasonIn({ request, reading });
  const sent = (
    <CallView
      call={asked.call}
      marks={request.marks}
      remarks={!edited && word}
      without={reason && reason === descriptionIn(asked.call) ? "description" : undefined}
    >
      {run && tool === CONNECT_TOOL && <LastCommand request={request} />}
      {!edited && <Boundary call={asked.call} outside={request.outside} />}
    </CallView>
  );
  if (!edited) return sent;
  return (
    <>
      <Notice icon={PencilLine} title="Edited by an approver">
        The approval covers these arguments, not those that the agent sent.
      </Notice>
      <CallView call={edited.call} remarks={word}>
        <Boundary call={edited.call} outside={null} />
      </CallView>
      <Disclosure summary="What the agent sent">{sent}</Disclosure>
    </>
  );
}

function Heading({ request, reading }: Read): ReactNode {
  const call = reading.kind === "readable" ? (reading.edited ?? reading.asked).call : null;
  const headline = call && headlineOf(call);
  return (
    <>
      <span className="request-agent">
        <strong>
          <Visible text={request.agent.name} />
        </strong>{" "}
        {request.state === "pending" ? "wants" : "asked"} to {!headline && "use "}
      </span>
      <span className="request-tool">
        <Visible text={headline ?? toolName(request)} />
        {headline && (
          <>
            {" "}
            <span className="request-via">
              <Visible text={sourceOf(call)} />
            </span>
          </>
        )}
      </span>
    </>
  );
}

/** How much of its run a card can leave out: the repository, branch and job, or the task as well. */
export type RunParts = "nothing" | "place" | "all";

interface RequestCardProps extends Read {
  shownAbove?: RunParts;
  /** The answers, or what became of it. They come last, so that reaching them means passing the whole call. */
  children: ReactNode;
}

export function RequestCard({ request, reading, shownAbove = "nothing", children }: RequestCardProps): ReactNode {
  const headingId = useId();
  const { run } = request;
  const context = reading.kind === "readable" ? reading.asked.call.context : undefined;
  const quotes = { Task: shownAbove === "all" ? null : run?.task, Reason: reasonIn({ request, reading }) };
  const place = run ?? { repository: context?.repository ?? null, branch: context?.git?.branch ?? null, job: null };
  return (
    <article className="card request stack" aria-labelledby={headingId}>
      <header className="request-header">
        <Avatar name={request.agent.name} />
        <h2 id={headingId} className="grow">
          <Heading request={request} reading={reading} />
        </h2>
        <Link href={`/requests/${request.id}`} className="request-age">
          <Time at={request.createdAt} short />
        </Link>
      </header>
      {shownAbove === "nothing" && (
        <RunFacts place={place}>
          {run && (
            <Link href={`/runs/${run.id}`}>
              <ListTree size={14} aria-hidden />
              Its run
            </Link>
          )}
        </RunFacts>
      )}
      <Content request={request} reading={reading} word={<Word quotes={quotes} />} />
      {run && (
        <Fold summary="Its last calls">
          <LastCalls request={request} />
        </Fold>
      )}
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
