import { type Binding, type DecisionAnswer, type Evidence, parseEntry, readCall, SaysoError } from "@sayso/protocol";
import { parseReceipt } from "@sayso/verify/log";
import type { Case, Decision, SignedMandate } from "../authorise/case.ts";
import { bindCall, isBindable } from "../bindings/bind.ts";
import { type CallWithFacts, withFacts } from "../context/describe.ts";
import { realTargets } from "../context/links.ts";
import type { HistorySnapshot } from "../memory/history.ts";
import type { CallInput } from "../question.ts";
import { hasCode } from "../service/failures.ts";
import type { GateResources } from "./resources.ts";

/** One question, as it was sent. */
export interface SentQuestion {
  input: CallInput;
  call: CallWithFacts;
  nonce: string;
  run: string | undefined;
  /** The mandate that the call's facts were looked up for. */
  mandate: SignedMandate | null;
  history: HistorySnapshot;
  /** The call carries its bindings. */
  bound: boolean;
  /** The call was held, so its facts may be out of date. */
  waited: boolean;
}

/** What an allow claims. It is unverified, and only says what to fetch. */
export function claimedAllow({ decision, receipt }: DecisionAnswer): Decision | undefined {
  try {
    const entry = decision === "allow" && receipt ? parseEntry(parseReceipt(receipt).entry) : undefined;
    return entry?.type === "decision" ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** What the service cannot show is left out, so that `authorise` names the first thing that is wrong. */
function ifShown<Value>(fetching: Promise<Value>): Promise<Value | undefined> {
  return fetching.catch((error: unknown) => (hasCode(error, "not_authorised") ? undefined : Promise.reject(error)));
}

/** Fetches and looks up everything that `authorise` needs. It decides nothing. */
export async function gatherCase(
  { key, signatures }: GateResources,
  sent: SentQuestion,
  answer: DecisionAnswer,
  signal: AbortSignal,
): Promise<Case> {
  const { input, call, nonce, run, history } = sent;
  if (answer.receipt === undefined) throw new SaysoError("invalid_receipt", "Sayso's answer has no receipt.");
  const logKey = await signatures.logKey(signal);
  const claimed = claimedAllow(answer);
  const mandate = (claimed && (await ifShown(signatures.mandate(claimed.mandate, history, signal)))) ?? null;
  const approvalEvidence: (Evidence | undefined)[] = [];
  for (const hash of claimed?.approvals ?? []) approvalEvidence.push(await ifShown(signatures.evidence(hash, signal)));

  const edited = claimed?.editedCallHash && answer.editedCall && readCall(answer.editedCall).arguments;
  const outOfDate = claimed !== undefined && (sent.waited || mandate?.hash !== sent.mandate?.hash);
  const edit = edited ? withFacts({ ...input, arguments: edited }, mandate).call : undefined;
  const compiled = sent.mandate?.compiled ?? null;
  let bindings: Binding[] | undefined;
  if (claimed?.cause === "approval" && isBindable(call.call, input, compiled))
    bindings = await bindCall(edit ?? call.call, input, compiled, false);
  const links = outOfDate ? realTargets(call.paths) : call.call.context?.links;
  return {
    question: { call, nonce, run },
    answer: { ...answer, receipt: answer.receipt },
    approvalEvidence,
    mandate,
    known: { agentId: key.agentId, fingerprint: key.fingerprint, logKey, history },
    machine: {
      context: (outOfDate ? withFacts(input, mandate) : call).call.context,
      editContext: edit?.context,
      bindings,
      targets: call.paths.map((path) => [path, links?.[path]]),
    },
    now: Date.now(),
  };
}
