// Law 4: a held call runs only on passkey signatures over that very call.
import { hashCall, SaysoError } from "@sayso/protocol";
import { checkApprovals, usableUntil, type VerifiedStatement, verifyAuthority } from "@sayso/verify";
import { CLOCK_TOLERANCE_MS, notAuthorised } from "./distrust.ts";
import type { JudgedCase } from "./mandate-checks.ts";

/** An edit may differ from the call in its arguments alone. */
export function editIsTheOneDecided({ decision, question, edit }: JudgedCase): void {
  const offered = edit && hashCall({ ...question.call.call, arguments: edit.call.arguments }).hash;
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
