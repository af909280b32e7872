// The one place that says whether a call may run. Nothing in this folder reads a file, the network or the clock.
import type { Mandate, Verdict } from "@sayso/mandate";
import type { Binding, CallContext, Cause, JsonObject } from "@sayso/protocol";
import type { VerifiedStatement } from "@sayso/verify";
import { type Checkpoint, verifyReceipt } from "@sayso/verify/log";
import * as approval from "./approval-checks.ts";
import * as bindings from "./binding-checks.ts";
import type { Case } from "./case.ts";
import * as mandate from "./mandate-checks.ts";
import * as receipt from "./receipt-checks.ts";

/** Leave to run one call. Only `authorise` can make one: the class is exported as a type, and has a private field. */
class Permission {
  readonly run = true;
  readonly by: "mandate" | "approval";
  /** What may run: the caller's own arguments, unless an approver edited them. */
  readonly arguments: JsonObject;
  readonly edited: boolean;
  readonly nonce: string;
  readonly receipt: string;
  readonly #grounds: { verdict: Verdict; mandate?: Mandate; context?: CallContext; bindings?: Binding[] };

  constructor(by: Permission["by"], judged: mandate.JudgedCase, bound?: Binding[]) {
    const { call, verdict } = judged.edit ?? judged.original;
    this.by = by;
    this.arguments = call.arguments;
    this.edited = judged.edit !== undefined;
    this.nonce = judged.question.nonce;
    this.receipt = judged.answer.receipt;
    this.#grounds = { verdict, mandate: judged.mandate?.compiled.mandate, context: call.context, bindings: bound };
  }

  /** This machine's own verdict on what may run. For an approved call it is usually a hold. */
  get verdict(): Verdict {
    return this.#grounds.verdict;
  }

  get mandate(): Mandate | undefined {
    return this.#grounds.mandate;
  }

  get context(): CallContext | undefined {
    return this.#grounds.context;
  }

  /** What an approval is bound to. `undefined` if only the call's text counts. */
  get bindings(): Binding[] | undefined {
    return this.#grounds.bindings;
  }
}

export type { Permission };

/** `checkpoint` is for the caller to remember. It must use up `approvals` before it acts on the permission. */
export type Authorisation =
  | { checkpoint: Checkpoint; denied: Cause }
  | { checkpoint: Checkpoint; permission: Permission; approvals: VerifiedStatement[]; requestId: string };

/** Gives a permission or the service's verified denial. Each check throws if it fails. */
export async function authorise(given: Case): Promise<Authorisation> {
  const { entry, checkpoint } = await verifyReceipt(given.answer.receipt, given.known.logKey);
  const decided = { ...given, decision: receipt.decisionIn(entry), checkpoint };
  receipt.isForThisAgent(decided);
  receipt.isForThisCall(decided);
  receipt.isForThisAttempt(decided);
  receipt.agreesWithAnswer(decided);
  receipt.continuesKnownLog(decided);
  const { verdict, cause, requestId = "" } = decided.decision;
  if (verdict !== "allow") return { checkpoint, denied: cause };

  mandate.isTheOneNamed(decided);
  mandate.isForThisAgent(decided);
  mandate.isNoOlderThanKnown(decided);
  mandate.isInTheLanguageUsed(decided);
  mandate.pathsLeadWhereTheyDid(decided);
  const judged = mandate.evaluateHere(decided);
  if (cause !== "approval") {
    mandate.isTheOnlyGround(judged);
    mandate.allowsTheCall(judged);
    return { checkpoint, permission: new Permission("mandate", judged), approvals: [], requestId };
  }

  mandate.doesNotForbidTheCall(judged);
  const held = approval.heldCallIsThisOne(judged);
  approval.editIsTheOneDecided(judged, held);
  const approvals = await approval.signedByPasskeys(judged);
  approval.enoughPeopleApprovedThisCall(judged, approvals);
  approval.hasNotRunOut(judged, approvals);
  const bound = bindings.areThoseApproved(judged, held);
  return { checkpoint, permission: new Permission("approval", judged, bound), approvals, requestId };
}
