import { EVALUATOR_VERSION, type Verdict } from "@sayso/mandate";
import { type Call, type HashedCall, hashCall, type JsonObject, readCall, SaysoError } from "@sayso/protocol";
import { checkApprovals, usableUntil } from "@sayso/verify";
import type { Parts } from "../parts.ts";
import { verdictOn } from "./forecast.ts";
import type { Decision } from "./receipt.ts";
import { notAuthorised, type SignedMandate } from "./signed.ts";

/** How far the service's clock is believed. Past it, a backdated entry could revive whatever has expired. */
const CLOCK_TOLERANCE_MS = 5 * 60_000;

function judge(decision: Decision, mandate: SignedMandate | null, call: Call): Verdict {
  const here = Date.now();
  const now = Math.min(Math.max(Date.parse(decision.time), here - CLOCK_TOLERANCE_MS), here + CLOCK_TOLERANCE_MS);
  return verdictOn(mandate?.compiled ?? null, call, now, decision.mandateRevoked);
}

function disagreement(decision: Decision, { hash }: HashedCall, why: string): SaysoError {
  // The service judged other facts about this machine's files, so its verdict can be honest.
  if (hash !== decision.callHash && hash !== decision.editedCallHash) {
    return new SaysoError("path_changed", `With the files and links as they are now, ${why}. Retry to be judged anew.`);
  }
  if (decision.evaluator !== EVALUATOR_VERSION) {
    return new SaysoError("not_authorised", `Here ${why}. Install the client that matches the service's version.`);
  }
  if (Math.abs(Date.parse(decision.time) - Date.now()) > CLOCK_TOLERANCE_MS) {
    return new SaysoError("not_authorised", `Here ${why}. The service's clock and this machine's differ: check both.`);
  }
  return notAuthorised(why);
}

export function checkMandateAllows(decision: Decision, mandate: SignedMandate | null, hashed: HashedCall): void {
  if (decision.cause !== "mandate" || decision.editedCallHash) throw notAuthorised("it names no ground for allowing");
  if (judge(decision, mandate, hashed.call).decision !== "allow") {
    throw disagreement(decision, hashed, "the signed mandate does not allow this call");
  }
}

/** The call that the approvers signed in place of this one, which may differ in its arguments alone. */
export function editOf(decision: Decision, call: Call, offered: JsonObject | undefined): Call | undefined {
  if (!decision.editedCallHash) return undefined;
  const edit = offered && { ...call, arguments: readCall(offered).arguments };
  if (!edit || hashCall(edit).hash !== decision.editedCallHash) {
    throw notAuthorised("the edited call is not the one that was signed");
  }
  return edit;
}

/** `calls` are the call and its edit. Resolves to a function that uses the approvals up. */
export async function checkApproved(
  { signed, memory }: Parts,
  decision: Decision,
  mandate: SignedMandate | null,
  calls: HashedCall[],
  signal: AbortSignal,
): Promise<() => void> {
  const verdicts = calls.map(({ call }) => judge(decision, mandate, call));
  const forbidden = calls.find((_, at) => verdicts[at]?.decision === "deny");
  if (forbidden) throw disagreement(decision, forbidden, "the signed mandate forbids this call, approved or not");
  const approvals = [];
  for (const hash of decision.approvals ?? []) approvals.push(await signed.statement(hash, signal));
  checkApprovals(decision, approvals, Math.max(1, ...verdicts.map((verdict) => verdict.approvals)));
  if (usableUntil(approvals) < Date.now() - CLOCK_TOLERANCE_MS) {
    const message = "By this machine's clock the approval has run out. Check that clock and the service's.";
    throw new SaysoError("approval_late", message);
  }
  const marks = approvals.map(({ hash, statement }) => ({ hash, signedBy: Date.parse(statement.expiresAt) }));
  return () => {
    if (marks.every(({ hash, signedBy }) => memory.useApproval(hash, decision.requestId ?? "", signedBy))) return;
    const message = "This approval has already been used on this machine, and one approval runs one call.";
    throw new SaysoError("approval_replayed", message);
  };
}
