import {
  type DecisionAnswer,
  type DecisionQuery,
  type HashedCall,
  hashCall,
  isoTime,
  type JsonObject,
  LIMITS,
  parseJson,
  readCall,
} from "@sayso/protocol";
import { encodeProof } from "@sayso/verify/log";
import type { Decided } from "../../stores/decisions.ts";
import type { RequestRow } from "../../stores/requests.ts";
import type { Caller } from "../access/agent-keys.ts";
import type { Core } from "../core.ts";
import { requestUrl } from "../requests/lifecycle.ts";
import { type Presence, waitFor } from "../requests/waiters.ts";
import { refuseLostHistory } from "../restores.ts";
import { storedObject } from "../stored-calls.ts";
import { shuttingDown } from "../writer.ts";
import { admit } from "./admission.ts";
import { judge } from "./judge.ts";

/** One question and its answer, over either transport. A held call is judged again each time that it is woken. */
export async function exchange(
  core: Core,
  caller: Caller,
  query: DecisionQuery,
  presence: Presence,
): Promise<DecisionAnswer> {
  if (core.stopping.aborted) throw shuttingDown();
  const { nonce, mandate, since, waitSeconds = 0 } = query;
  refuseLostHistory(core, caller.id, since, query.sinceRoot);
  const { text, take } = handOver(query.call);
  // Not the wall clock, which may jump.
  const deadline = performance.now() + 1000 * Math.min(waitSeconds, LIMITS.pollSeconds);
  const release = admit(core, caller.id, text.length);
  try {
    for (;;) {
      let ending: Promise<string> | undefined;
      const judged = await core.writer.write(() => {
        const result = judge(core, { caller, presence, hashed: take(), nonce, mandate });
        // In commit order, so that an approval later in the same batch finds the waiter.
        if ("pending" in result) {
          core.writer.afterCommit(() => {
            ending = waitFor(core, result.pending, deadline - performance.now(), presence);
          });
        }
        return result;
      }, caller.id);
      if ("decided" in judged) return decidedAnswer(core, judged.decided, judged.entry, since);
      if ("left" in judged) return { decision: "pending", reason: "The caller left before a decision." };
      if ((await ending) !== "woken") return pendingAnswer(core, judged.pending);
    }
  } finally {
    release();
  }
}

/**
 * Parsed, a call can be twenty times the size of its text. So it is taken out of the message and given to the first
 * judging alone: a waiter keeps only the text, which is parsed again when it is woken.
 */
function handOver(sent: JsonObject): { text: string; take(): HashedCall } {
  let parsed: HashedCall | undefined = hashCall(readCall(sent));
  const { text, hash } = parsed;
  sent.arguments = sent.context = null;
  return {
    text,
    take() {
      const taken = parsed ?? { call: readCall(parseJson(text)), text, hash };
      parsed = undefined;
      return taken;
    },
  };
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
  const edit =
    decided.cause === "approval" && request.editIndex !== null ? stores.log.readCallText(request.editIndex) : undefined;
  return {
    ...answer,
    request: pendingAnswer(core, request).request,
    editedCall: edit === undefined ? undefined : storedObject(edit),
    response: request.response ?? undefined,
  };
}
