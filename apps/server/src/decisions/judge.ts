import { type HashedCall, SaysoError } from "@sayso/protocol";
import { agentOf, type Caller } from "../agents/authenticate.ts";
import { verdictOn } from "../agents/state.ts";
import { insertCharge } from "../mandates/store.ts";
import { changeRequest, isOpen } from "../requests/lifecycle.ts";
import { reviewRequest } from "../requests/review.ts";
import { attemptedRequest, deleteAttempt, newestRequestFor, saveAttempt } from "../requests/store.ts";
import type { RequestRow } from "../requests/tables.ts";
import type { Service } from "../service.ts";
import { type Hearing, recordDecision, recordHold } from "./record.ts";
import { rulingOn } from "./ruling.ts";
import { type Decided, findDecision } from "./store.ts";
import type { Presence } from "./waiters.ts";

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
export function judge(service: Service, { caller, presence, hashed, nonce, mandate }: Question): Judged {
  const { db } = service;
  const agent = agentOf(service, caller);
  const decided = findDecision(db, agent.id, nonce);
  if (decided && decided.callHash !== hashed.hash) throw nonceReused();
  if (decided) return { decided };
  if (presence.hasLeft) return { left: true };

  const now = service.clock();
  const hearing: Hearing = { agent, hashed, nonce, now, verdict: verdictOn(agent, hashed.call, now) };
  const newest = newestRequestFor(db, agent.id, hashed.hash);
  const attempted = newest || hearing.verdict.decision === "hold" ? attemptedRequest(db, agent.id, nonce) : undefined;
  if (attempted && attempted.callHash !== hashed.hash) throw nonceReused();
  if (!attempted && mandate !== undefined && mandate !== (agent.mandate?.hash ?? null)) {
    throw new SaysoError("mandate_changed", "The agent's mandate has changed. Fetch it and ask again.");
  }

  const isOwn = attempted !== undefined && !endedByMandate(attempted);
  const found = isOwn ? attempted : newest;
  const request = found && isOpen(found) ? reviewRequest(service, agent, found, hearing.verdict, now) : found;
  const ruling = rulingOn(service, hearing, request, isOwn);
  if (!ruling) {
    const pending = request?.state === "pending" ? request : recordHold(service, hearing);
    if (attempted?.index !== pending.index) saveAttempt(db, pending, nonce);
    return { pending };
  }

  const recorded = recordDecision(service, hearing, ruling);
  if (attempted) deleteAttempt(db, agent.id, nonce);
  if (request && ruling.cause === "approval") {
    changeRequest(service, request, { state: "used", closedAt: now, closedIndex: recorded.decided.index });
  }
  if (ruling.cause === "mandate" && ruling.verdict === "allow") charge(service, hearing);
  return recorded;
}

function endedByMandate({ closure }: RequestRow): boolean {
  return closure === "allowed_by_mandate" || closure === "denied_by_mandate";
}

function charge({ db, events }: Service, { agent, verdict, now }: Hearing): void {
  for (const { ruleId, amount } of verdict.charges) {
    insertCharge(db, { agentId: agent.id, ruleId, time: now, amount });
    agent.ledger.record(ruleId, now, amount);
    events.changed("agents");
  }
}

function nonceReused(): SaysoError {
  return new SaysoError("nonce_reused", "This nonce belongs to another call. Use a fresh one for each call.");
}
