// Laws 1 and 2: the receipt is the logged decision on this very question.
import { type Entry, SaysoError } from "@sayso/protocol";
import { decodeProof, type TreeHead, verifyConsistency } from "@sayso/verify/log";
import type { DecidedCase, Decision } from "./case.ts";
import { historyRewritten } from "./distrust.ts";

function mismatch(what: string): SaysoError {
  const advice = "Something between this machine and the service may be replaying answers.";
  return new SaysoError("receipt_mismatch", `Sayso's receipt ${what}. ${advice}`);
}

export function decisionIn(entry: Entry): Decision {
  if (entry.type !== "decision") throw mismatch("is not for a decision");
  return entry;
}

export function isForThisAgent({ decision, known }: DecidedCase): void {
  if (decision.agentId !== known.agentId) throw mismatch("is for another agent");
}

export function isForThisCall({ decision, question }: DecidedCase): void {
  if (decision.callHash !== question.call.hash) throw mismatch("is for another call");
}

export function isForThisAttempt({ decision, question }: DecidedCase): void {
  if (decision.nonce !== question.nonce) throw mismatch("is for an earlier attempt");
}

export function agreesWithAnswer({ decision, answer }: DecidedCase): void {
  if (decision.verdict !== answer.decision) throw mismatch(`does not say "${answer.decision}"`);
}

export function continuesKnownLog({ known, checkpoint, answer }: DecidedCase): void {
  requireContinuation(known.history.head, checkpoint, answer.consistency);
}

export function requireContinuation(head: TreeHead | undefined, later: TreeHead, proof: string[] = []): void {
  if (!head) return;
  if (later.size < head.size) {
    throw historyRewritten(`its log was rolled back from ${head.size} entries to ${later.size}`);
  }
  try {
    verifyConsistency(head, later, decodeProof(proof, "bad_consistency_proof"));
  } catch {
    const seen = `the ${head.size} entries that this machine has seen`;
    throw historyRewritten(`its log has forked, and does not continue ${seen}`);
  }
}
