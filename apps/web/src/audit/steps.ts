import { type Cause, type Closure, decidesFor, type EntryOf, type Outcome } from "@sayso/protocol";
import type { Activity } from "@sayso/protocol/api";
import type { VerifiedStatement } from "@sayso/verify";
import {
  Ban,
  Check,
  Clock,
  Eraser,
  Fingerprint,
  Flag,
  type LucideIcon,
  MessageSquare,
  Pause,
  Undo2,
  X,
} from "lucide-react";
import { formatDuration, plural, type Tone } from "../ui/index.ts";
import { listed } from "./labels.ts";
import type { ProvedEntry } from "./prove-story.ts";

export interface Step {
  icon: LucideIcon;
  tone: Tone;
  title: string;
  detail?: string;
}

const REFUSALS: Record<Cause, string> = {
  mandate: "The mandate denied the call",
  approval: "The call was refused",
  denied_by_owner: "The agent was told of the denial",
  answered_by_owner: "The agent got the answer in place of a result",
  approval_used: "A second try was refused, since the approval had been used",
  request_expired: "The agent was told that the request had ended",
  frozen: "The call was refused, since the agent was frozen",
};

const CLOSURES: Record<Closure, string> = {
  expired: "The request expired",
  allowed_by_mandate: "The request was no longer needed: the mandate allows the call",
  denied_by_mandate: "The request ended: a newer mandate denies the call",
  revoked: "The request was withdrawn, since the access behind it was revoked",
  restored: "The request was withdrawn by a restore from a backup",
};

const OUTCOMES: Record<Outcome, string> = {
  ok: "The call succeeded",
  error: "The call ended in an error",
  not_forwarded: "The call never reached the tool",
  unknown: "How the call ended is not known",
};

function grounds({ mandate, rules }: EntryOf<"decision" | "hold">): string {
  if (mandate === null) return "The agent had no mandate.";
  return rules.length === 0
    ? "No rule covers it."
    : `By ${rules.length === 1 ? "rule" : "rules"} ${listed(rules.map((id) => `“${id}”`))}.`;
}

function signedStep({ statement: { type, content }, personName }: VerifiedStatement): Step | undefined {
  const look = { icon: Fingerprint, tone: "accent" } as const;
  if (type === "mandate")
    return {
      ...look,
      title: `${personName} signed ${"agents" in content ? `one mandate for ${content.agents.length} agents` : `version ${content.version} of the mandate`}`,
    };
  if (type !== "approval") return undefined;
  const what = content.requests.length === 1 && content.requests[0]?.editedCallHash ? "an edited call" : "the call";
  const detail = `For one run within ${formatDuration(content.usableForSeconds * 1000)}.`;
  return { ...look, title: `${personName} approved ${what} with a passkey`, detail };
}

/** What ended an approval: the first later entry that took away its signer, or else an edit or a restore. */
function whyWithdrawn(
  { index, entry }: ProvedEntry,
  signed: VerifiedStatement,
  agentId: string,
  story: ProvedEntry[],
): string {
  const { personId, personName } = signed;
  const passkeyId = entry.type === "statement" && entry.assertion.credentialId;
  for (const { entry: later, signed: { statement } = {} } of story.filter((proved) => proved.index > index)) {
    if (later.type === "person_removed" && later.personId === personId) return `${personName} was removed.`;
    if (later.type === "passkey_removed" && later.passkeyId === passkeyId) return "The passkey was removed.";
    if (
      statement?.type === "role" &&
      statement.content.personId === personId &&
      !decidesFor(statement.content.grant, agentId)
    )
      return `${personName} no longer answers for this agent.`;
  }
  return "It stopped counting before the call could run, as after an edit or a change of access.";
}

function statementStep(proved: ProvedEntry, { request, agent }: Activity, story: ProvedEntry[]): Step | undefined {
  const { signed } = proved;
  if (signed?.statement.type !== "approval" || request?.approvals.includes(signed.hash))
    return signed && signedStep(signed);
  const title = `${signed.personName} approved, but the approval was withdrawn`;
  return { icon: Undo2, tone: "neutral", title, detail: whyWithdrawn(proved, signed, agent.id, story) };
}

function decisionStep(entry: EntryOf<"decision">): Step {
  const detail = entry.cause === "mandate" ? grounds(entry) : undefined;
  if (entry.verdict === "deny") return { icon: Ban, tone: "danger", title: REFUSALS[entry.cause], detail };
  const title = entry.cause === "mandate" ? "The mandate allowed the call" : "The agent used the approval";
  return { icon: Check, tone: "ok", title, detail };
}

/** An entry as a step of the story, or `undefined` for one that is only there to trace the passkeys. */
export function stepOf(proved: ProvedEntry, activity: Activity, story: ProvedEntry[]): Step | undefined {
  const { entry } = proved;
  const { people, request } = activity;
  switch (entry.type) {
    case "statement":
      return statementStep(proved, activity, story);
    case "decision":
      return decisionStep(entry);
    case "hold": {
      const title = `The call was held for ${plural(entry.approvalsNeeded, "approval")}`;
      return { icon: Pause, tone: "warn", title, detail: grounds(entry) };
    }
    case "denial": {
      const name = people.find(({ id }) => id === entry.personId)?.name ?? "Someone";
      if (entry.answered) return { icon: MessageSquare, tone: "info", title: `${name} answered with text` };
      return {
        icon: X,
        tone: "danger",
        title: `${name} denied it`,
        detail: request?.note ? `“${request.note}”` : undefined,
      };
    }
    case "closure":
      return { icon: Clock, tone: "neutral", title: CLOSURES[entry.why] };
    case "outcome":
      return {
        icon: Flag,
        tone: "neutral",
        title: OUTCOMES[entry.outcome],
        detail: "This is the word of the agent's client.",
      };
    case "erasure":
      return { icon: Eraser, tone: "neutral", title: "Arguments were erased" };
    default:
      return undefined;
  }
}
