import type { HeldRequest } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { gistOf, LongText, toolName } from "../calls/index.ts";
import { Avatar, Badge, formatTime, ListRow, Notice, Time, Visible } from "../ui/index.ts";
import { standingOf } from "./standing.ts";

/** What became of a request, in place of its buttons. The `brief` form needs less room than they did. */
export function StandingNotice({ request, brief }: { request: HeldRequest; brief?: boolean }): ReactNode {
  const { label, tone, sentence } = standingOf(request);
  // A denial is no alarm.
  const look = { tone: tone === "danger" ? "neutral" : tone, title: label } as const;
  if (brief) return <Notice {...look}>{sentence}</Notice>;
  const words = request.denial?.response ?? request.denial?.note;
  const approvers = request.approvals.map(({ person }) => person.name).join(", ");
  return (
    <div className="stack-sm">
      <Notice {...look}>
        {sentence}
        {request.state === "approved" && ` The approval lasts until ${formatTime(request.expiresAt)}.`}
        {approvers && !request.denial && (
          <>
            {" "}
            Signed by <Visible text={approvers} />.
          </>
        )}
      </Notice>
      {words && <LongText text={words} />}
    </div>
  );
}

export function RequestRow({ request }: { request: HeldRequest }): ReactNode {
  const { label, tone } = standingOf(request);
  return (
    <ListRow
      href={`/requests/${request.id}`}
      leading={<Avatar name={request.agent.name} tone="neutral" />}
      title={<Visible text={toolName(request)} />}
      detail={
        <>
          <code className="request-gist">
            <Visible text={gistOf((request.edit ?? request).call)} />
          </code>
          <Visible text={request.agent.name} /> · <Time at={request.createdAt} />
        </>
      }
      trailing={<Badge tone={tone}>{label}</Badge>}
    />
  );
}
