import type { Verdict } from "@sayso/mandate";
import type { RequestRow } from "../../stores/requests.ts";
import type { Core } from "../core.ts";
import type { Asking, Ruling } from "./record.ts";

export interface Evaluated extends Asking {
  /** The mandate's. */
  verdict: Verdict;
  /** The one that this nonce waited for (`wasAwaited`), or else the newest for the same call. */
  request: RequestRow | undefined;
  wasAwaited: boolean;
}

const NAMES = new Intl.ListFormat("en");

/** The first of these that applies settles a call. Only two of them can allow it. */
export function rulingOn(core: Core, evaluated: Evaluated): Ruling | undefined {
  return (
    deniedByMandate(evaluated) ??
    approved(core, evaluated) ??
    deniedByPerson(core, evaluated) ??
    approvalUsed(evaluated) ??
    requestExpired(evaluated) ??
    allowedByMandate(evaluated)
  );
}

function deniedByMandate({ verdict: { decision, reason } }: Evaluated): Ruling | undefined {
  return decision === "deny" ? { verdict: "deny", cause: "mandate", reason } : undefined;
}

function approved({ stores }: Core, { call, request }: Evaluated): Ruling | undefined {
  if (request?.state !== "approved") return undefined;
  const votes = stores.requests.votesFor(request);
  const people = NAMES.format(votes.map((vote) => stores.people.named(vote.personId).name));
  return {
    verdict: "allow",
    cause: "approval",
    reason: `Approved by ${people}${request.editHash ? ", with changed arguments" : ""}.`,
    requestId: request.id,
    approvals: votes.map((vote) => vote.statementHash),
    editedCallHash: request.editHash ?? undefined,
    heldCallHash: request.callHash === call.hash ? undefined : request.callHash,
  };
}

/** A mandate signed after the denial is the owner's later word. A limit that has merely refilled is not. */
function deniedByPerson({ stores }: Core, { agent, verdict, request, wasAwaited, now }: Evaluated): Ruling | undefined {
  if (!request?.deniedBy) return undefined;
  const isOverruled = verdict.decision === "allow" && (agent.mandate?.index ?? 0) > (request.closedIndex ?? 0);
  if (!wasAwaited && (now >= request.expiresAt || isOverruled)) return undefined;
  const { id: requestId, note, response } = request;
  const { name } = stores.people.named(request.deniedBy);
  if (response !== null) {
    return { verdict: "deny", cause: "answered_by_owner", reason: `${name} answered in place of the tool.`, requestId };
  }
  const reason = `${name} denied this call${note ? `: ${note}` : "."}`;
  return { verdict: "deny", cause: "denied_by_owner", reason, requestId };
}

function approvalUsed({ request, wasAwaited }: Evaluated): Ruling | undefined {
  if (!wasAwaited || request?.state !== "used") return undefined;
  const reason = "An identical call has used the approval (approval_used). Calling again asks the owner again.";
  return { verdict: "deny", cause: "approval_used", reason, requestId: request.id };
}

function requestExpired({ request, wasAwaited }: Evaluated): Ruling | undefined {
  if (!wasAwaited || request?.state !== "expired") return undefined;
  const what = request.closure === "expired" ? "The request expired" : "The request was withdrawn";
  const reason = `${what}. Calling again asks the owner again.`;
  return { verdict: "deny", cause: "request_expired", reason, requestId: request.id };
}

function allowedByMandate({ verdict: { decision, reason } }: Evaluated): Ruling | undefined {
  return decision === "allow" ? { verdict: "allow", cause: "mandate", reason } : undefined;
}
