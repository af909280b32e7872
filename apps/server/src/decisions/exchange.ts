import { type DecisionAnswer, type DecisionQuery, hashCall, isoTime, LIMITS, readCall } from "@sayso/protocol";
import { encodeProof } from "@sayso/verify/log";
import type { Caller } from "../agents/authenticate.ts";
import { storedObject } from "../http/exact-json.ts";
import { readCallText } from "../log/store.ts";
import { getRequest } from "../requests/store.ts";
import type { RequestRow } from "../requests/tables.ts";
import { requestUrl } from "../requests/view.ts";
import type { Service } from "../service.ts";
import { shuttingDown } from "../storage/writer.ts";
import { admit } from "./admission.ts";
import { judge, type Question } from "./judge.ts";
import type { Decided } from "./store.ts";
import { type Presence, waitFor } from "./waiters.ts";

/** One question and its answer, over either transport. A held call is judged again each time that it is woken. */
export async function exchange(
  service: Service,
  caller: Caller,
  query: DecisionQuery,
  presence: Presence,
): Promise<DecisionAnswer> {
  if (service.stopping.aborted) throw shuttingDown();
  const { nonce, mandate, since, waitSeconds = 0 } = query;
  const question: Question = { caller, presence, hashed: hashCall(readCall(query.call)), nonce, mandate };
  // Not the wall clock, which may jump.
  const deadline = performance.now() + 1000 * Math.min(waitSeconds, LIMITS.pollSeconds);
  const release = admit(service, caller.id, question.hashed.text.length);
  try {
    for (;;) {
      let ending: Promise<string> | undefined;
      const judged = await service.writer.write(() => {
        const result = judge(service, question);
        // In commit order, so that an approval later in the same batch finds the waiter.
        if ("pending" in result) {
          service.writer.afterCommit(() => {
            ending = waitFor(service, result.pending, deadline - performance.now(), presence);
          });
        }
        return result;
      }, caller.id);
      if ("decided" in judged) return decidedAnswer(service, judged.decided, judged.entry, since);
      if ("left" in judged) return { decision: "pending", reason: "The caller left before a decision." };
      if ((await ending) !== "woken") return pendingAnswer(service, judged.pending);
    }
  } finally {
    release();
  }
}

function pendingAnswer(service: Service, { id, reason, expiresAt }: RequestRow): DecisionAnswer {
  return { decision: "pending", reason, request: { id, url: requestUrl(service, id), expiresAt: isoTime(expiresAt) } };
}

function decidedAnswer(service: Service, decided: Decided, entry: string | undefined, since = 0): DecisionAnswer {
  const { db, log } = service;
  // Keys in canonical order are written quicker.
  const answer: DecisionAnswer = {
    cause: decided.cause ?? undefined,
    consistency: since > 0 && since <= log.head.size ? encodeProof(log.head.prover.consistency(since)) : undefined,
    decision: decided.verdict === "allow" ? "allow" : "deny",
    reason: decided.reason,
    receipt: log.receipt(decided.index, entry),
  };
  if (decided.requestId === null) return answer;
  const request = getRequest(db, decided.requestId);
  const edit =
    decided.cause === "approval" && request.editIndex !== null ? readCallText(db, request.editIndex) : undefined;
  return {
    ...answer,
    request: pendingAnswer(service, request).request,
    editedCall: edit === undefined ? undefined : storedObject(edit),
    response: request.response ?? undefined,
  };
}
