import { SaysoError } from "@sayso/protocol";
import type { RequestRow } from "../../stores/requests.ts";
import { agentOf, type Caller } from "../access/agent-keys.ts";
import type { AgentState } from "../access/agent-state.ts";
import { requireLanguage } from "../access/languages.ts";
import { recordCharges } from "../access/ledgers.ts";
import type { Core } from "../core.ts";
import { changeRequest, isOpen } from "../requests/lifecycle.ts";
import { reviewRequest } from "../requests/review.ts";
import type { Presence } from "../requests/waiters.ts";
import { requireOpenRun } from "../runs/lifecycle.ts";
import { verdictOn } from "../verdicts/verdicts.ts";
import { denyFrozen } from "./frozen.ts";
import {
  type AskedCall,
  type Asking,
  joinHold,
  type Recorded,
  type Ruling,
  recordDecision,
  recordHold,
} from "./record.ts";
import { type Evaluated, rulingOn } from "./ruling.ts";

export interface Question {
  caller: Caller;
  presence: Presence;
  call: AskedCall;
  nonce: string;
  run?: string;
  said?: string;
  canBind?: boolean;
  /** The mandate that the client takes to be current, if it reads mandates. */
  mandate: string | null | undefined;
}

export type Decision = Recorded | { pending: RequestRow } | { left: true };

/** The one write job that decides a call: everything is read, checked and recorded in the same transaction. */
export function decide(core: Core, question: Question): Decision {
  const { decisions, requests } = core.stores;
  const { nonce, run, said } = question;
  const agent = agentOf(core, question.caller);
  const call = (agent.mandate?.compiled.language ?? 1) > 1 ? question.call : { ...question.call, identity: undefined };
  const asking: Asking = { agent, call, nonce, run, said, now: core.clock() };

  // 1. A nonce is decided once, and never for a caller who has left.
  const decided = ofSameCall(decisions.findByNonce(agent.id, nonce), call);
  if (decided) return { decided };
  if (question.presence.hasLeft) return { left: true };

  // 2. The client must have described the call for the mandate in force, unless it has been waiting since before.
  const newest = requests.newestFor(agent.id, call.hash, call.identity);
  const awaited = newest && ofSameCall(requests.attemptedBy(agent.id, nonce), call);
  requireCurrentMandate(core, question, agent, awaited);

  // 3. A stopped run is refused and a frozen agent is denied, whatever they ask.
  if (run) requireOpenRun(core, agent, run);
  if (agent.frozen) return denyFrozen(core, asking, awaited);

  // 4. The mandate gives its verdict, and the call's request is brought in line with that.
  const verdict = verdictOn(core, agent, call, asking.now, run);
  if (question.canBind && verdict.decision === "hold")
    throw new SaysoError("bindings_needed", "This call would be held. Ask again with its bindings.");
  const wasAwaited = awaited !== undefined && !endedByMandate(awaited);
  const found = wasAwaited ? awaited : newest;
  const request = found && isOpen(found) ? reviewRequest(core, agent, found, verdict, asking.now) : found;
  const evaluated: Evaluated = { ...asking, verdict, request, wasAwaited };

  // 5. The strictest ruling that applies settles the call. If none does, a person must.
  const ruling = rulingOn(core, evaluated);
  if (!ruling) return hold(core, evaluated);
  if (awaited) requests.deleteAttempt(agent.id, nonce);
  return settle(core, evaluated, ruling);
}

function requireCurrentMandate(core: Core, question: Question, agent: AgentState, awaited?: RequestRow): void {
  if (question.mandate === undefined) return;
  requireLanguage(core, question.caller, agent);
  if (awaited || question.mandate === (agent.mandate?.hash ?? null)) return;
  throw new SaysoError("mandate_changed", "The agent's mandate has changed. Fetch it and ask again.");
}

/** Logs the decision, and spends what an allow rests on: the approval, or its share of the mandate's limits. */
function settle(core: Core, evaluated: Evaluated, ruling: Ruling): Recorded {
  const { agent, verdict, request, now } = evaluated;
  const recorded = recordDecision(core, evaluated, verdict.rules, ruling);
  core.stores.log.insertCall(recorded.decided.index, evaluated.call.text);
  if (request && ruling.cause === "approval") {
    changeRequest(core, request, { state: "used", closedAt: now, closedIndex: recorded.decided.index });
  }
  if (ruling.cause === "mandate" && ruling.verdict === "allow") recordCharges(core, agent, verdict.charges, now);
  return recorded;
}

/** Joins the call's pending request or opens one, and notes that this nonce waits for it. */
function hold(core: Core, evaluated: Evaluated): Decision {
  const { agent, call, nonce, verdict, request } = evaluated;
  const awaited = ofSameCall(core.stores.requests.attemptedBy(agent.id, nonce), call);
  const pending = request?.state === "pending" ? request : recordHold(core, evaluated, verdict);
  if (awaited?.index !== pending.index) {
    core.stores.requests.saveAttempt(pending, nonce);
    joinHold(core, evaluated, pending);
  }
  return { pending };
}

function endedByMandate({ closure }: RequestRow): boolean {
  return closure === "allowed_by_mandate" || closure === "denied_by_mandate";
}

/** What was found under a nonce, provided that it is about this call. */
function ofSameCall<Row extends { callHash: string; identity?: string | null }>(
  row: Row | undefined,
  call: AskedCall,
): Row | undefined {
  if (!row || row.callHash === call.hash || (call.identity && row.identity === call.identity)) return row;
  throw new SaysoError("nonce_reused", "This nonce belongs to another call. Use a fresh one for each call.");
}
