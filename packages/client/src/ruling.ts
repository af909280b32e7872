import { type Cause, canonicalJson, type DecisionAnswer, SaysoError, visibleText } from "@sayso/protocol";
import type { Permission } from "./authorise/authorise.ts";
import type { HeldAs } from "./question.ts";

export const NOT_EXECUTED = "Action NOT executed: ";

export interface Refusal {
  run: false;
  /** `pending`, `cancelled`, `denied_by_mandate`, another cause of a denial, or an error code. */
  code: string;
  message: string;
  /** The owner's text in place of a result. */
  response?: string;
  request?: HeldAs;
}

export type Ruling = Permission | Refusal;

const KEY_ADVICE = "Check SAYSO_KEY, or run `sayso connect` with a current key.";

const ADVICE: Record<string, string> = {
  invalid_key: KEY_ADVICE,
  agent_revoked: KEY_ADVICE,
  fingerprint_mismatch: "Check that SAYSO_URL and SAYSO_KEY belong to the same service.",
  bad_checkpoint_signature: "Check that SAYSO_URL and SAYSO_KEY belong to the same service.",
};

/** The service's words, kept from passing for lines of our own. */
function quoted(text: string): string {
  return visibleText(text.slice(0, 4000).replace(/\s+/g, " ").trim());
}

function linkTo(request: HeldAs): string {
  return `The owner can approve it at ${quoted(request.url)}`;
}

export function stillPending(request: HeldAs, reason?: string): Refusal {
  const lines = [
    `${NOT_EXECUTED}waiting for the owner's approval.`,
    linkTo(request),
    "Once it is approved, retry the same call with exactly the same arguments, and it will run once.",
  ];
  if (reason) lines.push(`Why it was held: ${quoted(reason)}`);
  return { run: false, code: "pending", message: lines.join("\n"), request };
}

export function denial(cause: Cause, { reason, response, request }: DecisionAnswer): Refusal {
  const message = NOT_EXECUTED + quoted(reason);
  if (cause === "answered_by_owner" && response !== undefined) {
    return { run: false, code: cause, message: `${message}\n\n${response}`, response, request };
  }
  return { run: false, code: cause === "mandate" ? "denied_by_mandate" : cause, message, request };
}

/** What a model is told beside the result of an edited call. */
export function editNotice(edited: unknown): string {
  return `The owner edited this call before approving it. It ran with these arguments in place of yours: ${canonicalJson(edited)}`;
}

export function cancelled(request: HeldAs | undefined): Refusal {
  return { run: false, code: "cancelled", message: `${NOT_EXECUTED}the call was cancelled.`, request };
}

/** Any failure as a refusal. Only a `SaysoError` is quoted, since another error's text may hold arguments. */
export function refusalFor(error: unknown, request?: HeldAs): Refusal {
  const known = error instanceof SaysoError;
  const code = known ? quoted(error.code) : "internal_error";
  const what = known ? quoted(error.message) : `Sayso failed unexpectedly with ${(error as Error | undefined)?.name}.`;
  const advice = Object.hasOwn(ADVICE, code) ? ` ${ADVICE[code]}` : "";
  const link = request ? `\n${linkTo(request)}` : "";
  return { run: false, code, message: `${NOT_EXECUTED}${what}${advice} (${code})${link}`, request };
}
