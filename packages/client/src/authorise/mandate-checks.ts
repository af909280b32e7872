// Law 4: the service's word is not enough, so this machine evaluates the signed mandate itself.
import { evaluate, type Verdict } from "@sayso/mandate";
import { type Call, hashCall, readCall, SaysoError } from "@sayso/protocol";
import type { DecidedCase, MandateVersion } from "./case.ts";
import { CLOCK_TOLERANCE_MS, historyRewritten, notAuthorised } from "./distrust.ts";

const NOT_SIGNED = "the mandate that it names was not signed for this agent";

interface JudgedCall {
  call: Call;
  verdict: Verdict;
}

/** A case with this machine's own verdicts: on the call, and on the edit if the decision names one. */
export interface JudgedCase extends DecidedCase {
  original: JudgedCall;
  edit: JudgedCall | undefined;
}

export function isTheOneNamed({ mandate, decision }: DecidedCase): void {
  if ((mandate?.hash ?? null) !== decision.mandate) throw notAuthorised(NOT_SIGNED);
}

export function isForThisAgent({ mandate, known }: DecidedCase): void {
  if (mandate && mandate.agentId !== known.agentId) throw notAuthorised(NOT_SIGNED);
}

export function isNoOlderThanKnown({ mandate, known }: DecidedCase): void {
  requireNoOlder(known.history.mandate, mandate);
}

export function requireNoOlder(newest: MandateVersion | undefined, offered: MandateVersion | null): void {
  if (!newest || offered?.hash === newest.hash || (offered && offered.version > newest.version)) return;
  const which = offered?.version === newest.version ? "a different" : "the older";
  const offer = offered ? `${which} version ${offered.version}` : "none";
  throw historyRewritten(
    `this machine has seen version ${newest.version} of the mandate, and the service now offers ${offer}`,
  );
}

/** Law 8. Such an entry would not replay. */
export function isInTheLanguageUsed({ mandate, decision }: DecidedCase): void {
  if (decision.evaluator !== (mandate?.compiled.language ?? 1))
    throw notAuthorised("it read the mandate in another language");
}

/** People approve a path with its real target in view. */
export function pathsLeadWhereTheyDid({ question, machine }: DecidedCase): void {
  if (machine.targets.every(([path, target]) => target === question.call.call.context?.links?.[path])) return;
  const message = "A path in this call leads somewhere else than when the call was made. Retry to have it judged anew.";
  throw new SaysoError("path_changed", message);
}

export function evaluateHere(decided: DecidedCase): JudgedCase {
  const { question, answer, decision, mandate, machine, now } = decided;
  const believed = Math.min(Math.max(Date.parse(decision.time), now - CLOCK_TOLERANCE_MS), now + CLOCK_TOLERANCE_MS);
  const moment = { now: believed, revoked: decision.mandateRevoked, run: question.run };
  const withVerdict = (call: Call): JudgedCall => ({
    call,
    verdict: evaluate(mandate?.compiled ?? null, call, moment),
  });
  const asked = question.call.call;
  const edited = decision.editedCallHash && answer.editedCall && readCall(answer.editedCall).arguments;
  return {
    ...decided,
    original: withVerdict({ ...asked, context: machine.context }),
    edit: edited ? withVerdict({ ...asked, arguments: edited, context: machine.editContext }) : undefined,
  };
}

export function isTheOnlyGround({ decision }: JudgedCase): void {
  if (decision.cause !== "mandate" || decision.editedCallHash) throw notAuthorised("it names no ground for allowing");
}

export function allowsTheCall(judged: JudgedCase): void {
  const { call, verdict } = judged.original;
  if (verdict.decision !== "allow") throw disagreement(judged, call, "the signed mandate does not allow this call");
}

export function doesNotForbidTheCall(judged: JudgedCase): void {
  const forbidden = [judged.original, judged.edit].find((one) => one?.verdict.decision === "deny");
  if (forbidden) throw disagreement(judged, forbidden.call, "the signed mandate forbids this call, approved or not");
}

/** Blames the service only when neither a changed file nor a wrong clock explains its verdict. */
function disagreement({ decision, now }: DecidedCase, call: Call, why: string): SaysoError {
  if (![decision.callHash, decision.editedCallHash].includes(hashCall(call).hash)) {
    return new SaysoError("path_changed", `With the files and links as they are now, ${why}. Retry to be judged anew.`);
  }
  if (Math.abs(Date.parse(decision.time) - now) > CLOCK_TOLERANCE_MS) {
    return new SaysoError("not_authorised", `Here ${why}. The service's clock and this machine's differ: check both.`);
  }
  return notAuthorised(why);
}
