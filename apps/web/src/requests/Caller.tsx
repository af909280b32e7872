import { LIMITS } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { useDeciders } from "../api/index.ts";
import { formatDuration, Notice, plural, Visible } from "../ui/index.ts";

const DAY_SECONDS = 24 * 3600;
const APPROVAL_SECONDS = [LIMITS.approvalSeconds, DAY_SECONDS, LIMITS.longestApprovalSeconds];

/** A job that has ended comes back with its next run, which is seldom within the hour. */
export function likeliestSeconds({ run, callerWaiting }: HeldRequest): number {
  return run?.state === "ended" && !callerWaiting ? DAY_SECONDS : LIMITS.approvalSeconds;
}

interface CallerProps {
  waiting: boolean;
  frozen: boolean;
  seconds: number;
  onSeconds(seconds: number): void;
}

export function ApprovalTime({ seconds, onSeconds }: Omit<CallerProps, "waiting" | "frozen">): ReactNode {
  return (
    <label className="approval-time">
      Keep the approval for
      <select value={seconds} onChange={(event) => onSeconds(Number(event.target.value))}>
        {APPROVAL_SECONDS.map((option) => (
          <option key={option} value={option}>
            {formatDuration(option * 1000)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Both forms take up the same room, so that the buttons below stay put when the caller comes or goes. */
export function Caller({ waiting, frozen, ...time }: CallerProps): ReactNode {
  return (
    <div className="caller">
      <div data-tone="ok" data-hidden={!waiting || undefined}>
        <strong>The agent is waiting now</strong>
        <span>
          Once approved, the call runs one time
          {time.seconds !== LIMITS.approvalSeconds && `, within ${formatDuration(time.seconds * 1000)}`}.
        </span>
      </div>
      <div data-tone="neutral" data-hidden={waiting || undefined}>
        <strong>
          {frozen ? "Frozen: nothing runs until that is lifted" : "Nobody is waiting: it runs on a retry"}
        </strong>
        <ApprovalTime {...time} />
      </div>
    </div>
  );
}

function Shortfall({ request: { agent, approvalsNeeded } }: { request: HeldRequest }): ReactNode {
  const count = useDeciders(agent.id)?.length ?? approvalsNeeded;
  if (count >= approvalsNeeded) return null;
  return (
    <Notice tone="warn" title="Too few people can approve this">
      It needs {approvalsNeeded}, and only {plural(count, "person", "people")} can answer for this agent. An admin can
      add someone on the People page.
    </Notice>
  );
}

export function Quorum({ request }: { request: HeldRequest }): ReactNode {
  const { approvals, approvalsNeeded } = request;
  if (approvalsNeeded < 2) return null;
  return (
    <>
      <p className="quorum">
        <Users size={16} aria-hidden />
        <strong>
          {approvals.length} of {approvalsNeeded} approvals
        </strong>
        <span>
          <Visible text={approvals.map(({ person }) => person.name).join(", ")} />
        </span>
      </p>
      <Shortfall request={request} />
    </>
  );
}
