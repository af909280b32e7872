// Law 4: a held call runs only on passkey signatures over that very call.
import { isSameCall } from "@sayso/mandate/identity";
import { type Call, hashCall, readCall, SaysoError } from "@sayso/protocol";
import { checkApprovals, usableUntil, type VerifiedStatement, verifyAuthority } from "@sayso/verify";
import { CLOCK_TOLERANCE_MS, notAuthorised } from "./distrust.ts";
import type { JudgedCase } from "./mandate-checks.ts";

/** The call that people saw. Under language 2 a retry may differ from it, but only in what has no effect. */
export function heldCallIsThisOne({ decision, question, answer }: JudgedCase): Call {
  if (decision.heldCallHash === undefined) return question.call.call;
  const held = answer.heldCall && hashCall(readCall(answer.heldCall));
  const isAlike = held?.hash === decision.heldCallHash && isSameCall(held.call, question.call.call);
  if (!isAlike || decision.evaluator < 2) throw notAuthorised("the call that was approved is another one");
  return held.call;
}

/** An edit may differ from the held call in its arguments alone. */
export function editIsTheOneDecided({ decision, edit }: JudgedCase, held: Call): void {
  const offered = edit && hashCall({ ...held, arguments: edit.call.arguments }).hash;
  if (offered !== decision.editedCallHash) throw notAuthorised("the edited call is not the one that was signed");
}

/** Traces each approval to the fingerprint in the agent's key. */
export async function signedByPasskeys({
  decision,
  approvalEvidence,
  known,
}: JudgedCase): Promise<VerifiedStatement[]> {
  const approvals: VerifiedStatement[] = [];
  for (const [position, hash] of (decision.approvals ?? []).entries()) {
    const evidence = approvalEvidence[position];
    const approval = evidence && (await verifyAuthority(evidence, known.fingerprint)).statements.get(hash);
    if (!approval) throw notAuthorised("its evidence lacks the signature that it names");
    approvals.push(approval);
  }
  return approvals;
}

export function enoughPeopleApprovedThisCall(judged: JudgedCase, approvals: VerifiedStatement[]): void {
  const { decision, original, edit } = judged;
  checkApprovals(decision, approvals, Math.max(original.verdict.approvals, edit?.verdict.approvals ?? 1));
}

export function hasNotRunOut({ now }: JudgedCase, approvals: VerifiedStatement[]): void {
  if (usableUntil(approvals) >= now - CLOCK_TOLERANCE_MS) return;
  const message = "By this machine's clock the approval has run out. Check that clock and the service's.";
  throw new SaysoError("approval_late", message);
}
