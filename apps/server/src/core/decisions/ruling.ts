import type { RequestRow } from "../../stores/requests.ts";
import type { Core } from "../core.ts";
import type { Hearing, Ruling } from "./record.ts";

/**
 * What settles a call, strictest first, or `undefined` if a person must. `request` is the one that this nonce waited
 * for (`isOwn`), or else the newest for the same call.
 */
export function rulingOn(
  core: Core,
  hearing: Hearing,
  request: RequestRow | undefined,
  isOwn: boolean,
): Ruling | undefined {
  const { agent, verdict } = hearing;
  if (agent.frozen) {
    return {
      verdict: "deny",
      cause: "frozen",
      reason: "This agent is frozen. Nothing runs until it is unfrozen.",
    };
  }
  if (verdict.decision === "deny") return { verdict: "deny", cause: "mandate", reason: verdict.reason };
  const fromRequest = request && requestRuling(core, hearing, request, isOwn);
  if (fromRequest) return { ...fromRequest, requestId: request.id };
  return verdict.decision === "allow" ? { verdict: "allow", cause: "mandate", reason: verdict.reason } : undefined;
}

function requestRuling(core: Core, hearing: Hearing, request: RequestRow, isOwn: boolean): Ruling | undefined {
  if (request.state === "approved") return approval(core, request);
  if (request.deniedBy !== null) {
    return denialStands(hearing, request, isOwn)
      ? denial(core.stores.people.named(request.deniedBy).name, request)
      : undefined;
  }
  if (isOwn && request.state === "used") {
    const reason = "An identical call has used the approval (approval_used). Calling again asks the owner again.";
    return { verdict: "deny", cause: "approval_used", reason };
  }
  if (isOwn && request.state === "expired") {
    const what = request.closure === "expired" ? "The request expired" : "The request was withdrawn";
    return { verdict: "deny", cause: "request_expired", reason: `${what}. Calling again asks the owner again.` };
  }
  return undefined;
}

function approval({ stores }: Core, request: RequestRow): Ruling {
  const votes = stores.requests.votesFor(request);
  const people = new Intl.ListFormat("en").format(votes.map((vote) => stores.people.named(vote.personId).name));
  return {
    verdict: "allow",
    cause: "approval",
    reason: `Approved by ${people}${request.editHash ? ", with changed arguments" : ""}.`,
    approvals: votes.map((vote) => vote.statementHash),
    editedCallHash: request.editHash ?? undefined,
  };
}

/** A mandate signed after the denial is the owner's later word. A limit that has merely refilled is not. */
function denialStands({ agent, verdict, now }: Hearing, request: RequestRow, isOwn: boolean): boolean {
  const isOverruled = verdict.decision === "allow" && (agent.mandate?.index ?? 0) > (request.closedIndex ?? 0);
  return isOwn || (now < request.expiresAt && !isOverruled);
}

function denial(name: string, { note, response }: RequestRow): Ruling {
  if (response !== null) {
    return { verdict: "deny", cause: "answered_by_owner", reason: `${name} answered in place of the tool.` };
  }
  return { verdict: "deny", cause: "denied_by_owner", reason: `${name} denied this call${note ? `: ${note}` : "."}` };
}
