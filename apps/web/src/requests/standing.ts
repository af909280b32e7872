import type { Outcome } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import type { Tone } from "../ui/Badge.tsx";

/** Where a request stands. It never says that something ran unless the agent's client said so. */
export interface Standing {
  label: string;
  tone: Tone;
  sentence: string;
}

const TAKEN = "The agent used the approval.";

const OUTCOMES: Record<Outcome, Standing> = {
  ok: { label: "Used", tone: "ok", sentence: `${TAKEN} Its client reports that the call succeeded.` },
  error: {
    label: "Used, failed",
    tone: "warn",
    sentence: `${TAKEN} Its client reports that the call ended in an error.`,
  },
  not_forwarded: {
    label: "Used, not run",
    tone: "warn",
    sentence: `${TAKEN} Its client reports that the call never reached the tool.`,
  },
  unknown: { label: "Used", tone: "neutral", sentence: `${TAKEN} Its client does not know how the call ended.` },
};

function ended({ closure, approvals, approvalsNeeded, run }: HeldRequest): Standing {
  if (closure === "denied_by_mandate")
    return { label: "Denied", tone: "danger", sentence: "The mandate now denies this call. It did not run." };
  if (closure === "revoked" && run?.state === "stopped")
    return { label: "Withdrawn", tone: "neutral", sentence: "Its run was stopped. The call did not run." };
  if (closure === "revoked")
    return { label: "Withdrawn", tone: "neutral", sentence: "The access behind it was revoked. The call did not run." };
  if (closure === "restored")
    return {
      label: "Withdrawn",
      tone: "neutral",
      sentence: "The service was restored from a backup, which ended this request.",
    };
  const why =
    approvals.length >= approvalsNeeded
      ? "It was approved, but the agent did not come back in time."
      : "It was not approved in time.";
  return { label: "Expired", tone: "neutral", sentence: `${why} The call did not run.` };
}

export function standingOf(request: HeldRequest): Standing {
  const { state, denial, outcome } = request;
  if (state === "pending")
    return { label: "Pending", tone: "warn", sentence: "It is waiting for an answer. Nothing has run." };
  if (state === "approved") {
    const when =
      request.run?.state === "ended"
        ? "Its run has ended, so it runs once the job is resumed or started again."
        : "It runs once, when the agent makes the same call again.";
    return { label: "Approved, unused", tone: "info", sentence: `Nothing has run yet. ${when}` };
  }
  if (state === "used")
    return outcome
      ? OUTCOMES[outcome]
      : { label: "Used", tone: "neutral", sentence: `${TAKEN} No outcome has been reported.` };
  if (state === "released") {
    return { label: "Now allowed", tone: "ok", sentence: "A newer mandate allows this call, so it needs no answer." };
  }
  if (!denial) return ended(request);
  return denial.response === null
    ? { label: "Denied", tone: "danger", sentence: `${denial.person.name} denied it. The call did not run.` }
    : { label: "Answered", tone: "info", sentence: `${denial.person.name} answered with text. The call did not run.` };
}
