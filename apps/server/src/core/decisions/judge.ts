import { type HashedCall, SaysoError } from "@sayso/protocol";
import type { Decided } from "../../stores/decisions.ts";
import type { RequestRow } from "../../stores/requests.ts";
import { agentOf, type Caller } from "../access/agent-keys.ts";
import { requireLanguage } from "../access/languages.ts";
import { recordCharges } from "../access/ledgers.ts";
import type { Core } from "../core.ts";
import { changeRequest, isOpen } from "../requests/lifecycle.ts";
import { reviewRequest } from "../requests/review.ts";
import type { Presence } from "../requests/waiters.ts";
import { verdictOn } from "../verdicts/verdicts.ts";
import { type Hearing, recordDecision, recordHold } from "./record.ts";
import { rulingOn } from "./ruling.ts";

export interface Question {
  caller: Caller;
  presence: Presence;
  hashed: HashedCall;
  nonce: string;
  /** The mandate that the client takes to be current, if it said. */
  mandate: string | null | undefined;
}

export type Judged = { decided: Decided; entry?: string } | { pending: RequestRow } | { left: true };

/** The one write job that decides a call: everything is read, checked and recorded in the same transaction. */
export function judge(core: Core, { caller, presence, hashed, nonce, mandate }: Question): Judged {
  const { stores } = core;
  const agent = agentOf(core, caller);
  const decided = stores.decisions.findByNonce(agent.id, nonce);
  if (decided && decided.callHash !== hashed.hash) throw nonceReused();
  if (decided) return { decided };
  if (presence.hasLeft) return { left: true };

  if (mandate !== undefined) requireLanguage(core, caller, agent);

  const now = core.clock();
  const hearing: Hearing = { agent, hashed, nonce, now, verdict: verdictOn(core, agent, hashed.call, now) };
  const newest = stores.requests.newestFor(agent.id, hashed.hash);
  const attempted =
    newest || hearing.verdict.decision === "hold" ? stores.requests.attemptedBy(agent.id, nonce) : undefined;
  if (attempted && attempted.callHash !== hashed.hash) throw nonceReused();
  if (!attempted && mandate !== undefined && mandate !== (agent.mandate?.hash ?? null)) {
    throw new SaysoError("mandate_changed", "The agent's mandate has changed. Fetch it and ask again.");
  }

  const isOwn = attempted !== undefined && !endedByMandate(attempted);
  const found = isOwn ? attempted : newest;
  const request = found && isOpen(found) ? reviewRequest(core, agent, found, hearing.verdict, now) : found;
  const ruling = rulingOn(core, hearing, request, isOwn);
  if (!ruling) {
    const pending = request?.state === "pending" ? request : recordHold(core, hearing);
    if (attempted?.index !== pending.index) stores.requests.saveAttempt(pending, nonce);
    return { pending };
  }

  const recorded = recordDecision(core, hearing, ruling);
  if (attempted) stores.requests.deleteAttempt(agent.id, nonce);
  if (request && ruling.cause === "approval") {
    changeRequest(core, request, { state: "used", closedAt: now, closedIndex: recorded.decided.index });
  }
  if (ruling.cause === "mandate" && ruling.verdict === "allow")
    recordCharges(core, agent, hearing.verdict.charges, now);
  return recorded;
}

function endedByMandate({ closure }: RequestRow): boolean {
  return closure === "allowed_by_mandate" || closure === "denied_by_mandate";
}

function nonceReused(): SaysoError {
  return new SaysoError("nonce_reused", "This nonce belongs to another call. Use a fresh one for each call.");
}
