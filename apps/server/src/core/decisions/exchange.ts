import { type DecisionAnswer, type DecisionQuery, isoTime, type JsonObject, LIMITS } from "@sayso/protocol";
import { encodeProof } from "@sayso/verify/log";
import type { Decided } from "../../stores/decisions.ts";
import type { RequestRow } from "../../stores/requests.ts";
import type { Caller } from "../access/agent-keys.ts";
import { noteClientFacts } from "../access/client-facts.ts";
import type { Core } from "../core.ts";
import { requestUrl } from "../requests/lifecycle.ts";
import { type Presence, waitFor } from "../requests/waiters.ts";
import { refuseLostHistory } from "../restores.ts";
import { shuttingDown } from "../scheduling/writer.ts";
import { storedObject } from "../stored-calls.ts";
import { withVerdicts } from "../verdicts/verdicts.ts";
import { unansweredCalls } from "./admission.ts";
import { type Decision, decide } from "./decide.ts";
import type { AskedCall } from "./record.ts";

export type Query = Omit<DecisionQuery, "call"> & { call: AskedCall };

/** One question and its answer, over either transport. A held call is decided again each time that it is woken. */
export async function exchange(core: Core, caller: Caller, query: Query, presence: Presence): Promise<DecisionAnswer> {
  if (core.stopping.aborted) throw shuttingDown();
  const { call, nonce, mandate, run, said, canBind, since, waitSeconds = 0 } = query;
  refuseLostHistory(core, caller.id, since, query.sinceRoot);
  if (call.contained !== undefined) noteClientFacts(core, caller.id, { contained: call.contained });
  // Not the wall clock, which may jump.
  const deadline = performance.now() + 1000 * Math.min(waitSeconds, LIMITS.pollSeconds);
  let ending: Promise<string> | undefined;
  const job = (): Decision => {
    const decision = decide(core, { caller, presence, call, nonce, mandate, run, said, canBind });
    // In commit order, so that an approval later in the same batch finds the waiter.
    if ("pending" in decision) {
      core.writer.afterCommit(() => {
        ending = waitFor(core, decision.pending, deadline - performance.now(), presence);
      });
    }
    return decision;
  };
  const share = unansweredCalls(core).take(caller.id, call.text.length);
  try {
    for (;;) {
      const decision = await withVerdicts(() => core.writer.write(job, caller.id));
      if ("decided" in decision) return decidedAnswer(core, decision.decided, decision.entry, since);
      if ("left" in decision) return { decision: "pending", reason: "The caller left before a decision." };
      if ((await ending) !== "woken") return pendingAnswer(core, decision.pending);
    }
  } finally {
    share.release();
  }
}

function pendingAnswer(core: Core, { id, reason, expiresAt }: RequestRow): DecisionAnswer {
  return { decision: "pending", reason, request: { id, url: requestUrl(core, id), expiresAt: isoTime(expiresAt) } };
}

function decidedAnswer(core: Core, decided: Decided, entry: string | undefined, since = 0): DecisionAnswer {
  const { stores, log } = core;
  // Keys in canonical order are written quicker.
  const answer: DecisionAnswer = {
    cause: decided.cause ?? undefined,
    consistency: since > 0 && since <= log.head.size ? encodeProof(log.head.prover.consistency(since)) : undefined,
    decision: decided.verdict === "allow" ? "allow" : "deny",
    reason: decided.reason,
    receipt: log.receipt(decided.index, entry),
  };
  if (decided.requestId === null) return answer;
  const request = stores.requests.get(decided.requestId);
  const approvedCall = (index: number | null): JsonObject | undefined => {
    const text = decided.cause === "approval" && index !== null ? stores.log.readCallText(index) : undefined;
    return text === undefined ? undefined : storedObject(text);
  };
  return {
    ...answer,
    request: pendingAnswer(core, request).request,
    editedCall: approvedCall(request.editIndex),
    heldCall: request.callHash === decided.callHash ? undefined : approvedCall(request.index),
    response: request.response ?? undefined,
  };
}
