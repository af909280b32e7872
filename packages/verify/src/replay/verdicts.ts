import { evaluate, LANGUAGES, LONGEST_WINDOW_MS, type Verdict } from "@sayso/mandate";
import { type Call, type EntryOf, SaysoError, visibleText } from "@sayso/protocol";
import type { AgentState } from "./agents.ts";

export type Judged = EntryOf<"decision"> | EntryOf<"hold">;

/** Why a verdict could not be replayed. */
export type Gap = "erased" | "limit" | "receiptOnly";

export interface Replayed {
  gap: Gap | null;
  /** How many people the mandate asks for, as far as can be told. The hold may have asked for more. */
  quorum: number;
}

const WORDS = { allow: "allows", deny: "denies", hold: "holds" };

/** Evaluates the signed mandate again, compares the entry with the result, and charges the agent's limits. */
export function replayVerdict(
  entry: Judged,
  agent: AgentState,
  calls: { call: Call | undefined; editedCall: Call | undefined },
  whole: boolean,
): Replayed {
  checkMandate(entry, agent, whole);
  const now = Date.parse(entry.time);
  const moment = { now, revoked: entry.mandateRevoked, run: entry.run, ledger: agent.ledger };
  const verdictOn = (call: Call | undefined): Verdict | undefined =>
    call && evaluate(agent.mandate?.compiled ?? null, call, moment);
  const verdict = verdictOn(calls.call);
  const edit = verdictOn(calls.editedCall);
  const isCharged = entry.type === "decision" && entry.cause === "mandate" && entry.verdict === "allow";
  if (isCharged && !verdict && !couldAllow(entry, agent, now)) {
    throw new SaysoError("verdict_mismatch", "Whatever the erased call was, these rules could not have allowed it.");
  }
  const lacksCharges = !whole || now - agent.blindSince < LONGEST_WINDOW_MS;

  let gap: Gap | null = !verdict || (entry.type === "decision" && entry.editedCallHash && !edit) ? "erased" : null;
  const dispute =
    edit?.decision === "deny" ? "the mandate denies the edited call" : verdict && disagreement(entry, verdict);
  if (dispute) {
    // Unseen charges can only turn an allow into a hold, or add a rule to a hold.
    const mayBeLimit = lacksCharges && entry.rules.some((id) => agent.mandate?.limitedRules.has(id));
    if (mayBeLimit && mayHaveBeenHeld(entry) && verdict?.decision !== "deny" && edit?.decision !== "deny")
      gap = "limit";
    else throw new SaysoError("verdict_mismatch", `The verdict does not follow from the signed mandate: ${dispute}.`);
  }
  if (isCharged) charge(agent, now, gap ? undefined : verdict, entry.rules);
  return { gap, quorum: Math.max(verdict?.approvals ?? 1, edit?.approvals ?? 1) };
}

function checkMandate(entry: Judged, { mandate }: AgentState, whole: boolean): void {
  if (!LANGUAGES.some((language) => language === entry.evaluator)) {
    throw new SaysoError(
      "unsupported_version",
      `The verdict was made in language ${entry.evaluator}, which this Sayso does not know. Upgrade it to replay.`,
    );
  }
  if (entry.mandate !== (mandate?.hash ?? null)) {
    throw new SaysoError("wrong_mandate", "The entry does not name the mandate that was last signed for its agent.");
  }
  const language = mandate?.compiled.language ?? 1;
  if (entry.evaluator !== language) {
    const message = `The entry says that it was judged in language ${entry.evaluator}, but its mandate is in language ${language}.`;
    throw new SaysoError("verdict_mismatch", message);
  }
  const isRevoked = mandate?.revoked ?? false;
  if ((whole || isRevoked) && (entry.mandateRevoked ?? false) !== isRevoked) {
    throw new SaysoError("wrong_mandate", `The entry is wrong: its mandate was ${isRevoked ? "" : "not "}revoked.`);
  }
}

function couldAllow({ rules, mandateRevoked }: Judged, { mandate }: AgentState, now: number): boolean {
  if (!mandate || mandateRevoked || now >= mandate.compiled.endsAt) return false;
  return rules.length > 0 && rules.every((id) => mandate.allowRules.has(id));
}

function mayHaveBeenHeld(entry: Judged): boolean {
  return entry.type === "hold" || entry.cause !== "mandate";
}

function disagreement(entry: Judged, verdict: Verdict): string | undefined {
  const says = `the mandate ${WORDS[verdict.decision]} the call`;
  if (entry.type === "hold") {
    if (verdict.decision !== "hold") return says;
    if (entry.approvalsNeeded < verdict.approvals) return `the mandate asks for ${verdict.approvals} approvals`;
  } else if (entry.cause === "mandate" ? verdict.decision !== entry.verdict : isForbidden(entry, verdict)) {
    return says;
  }
  const sameRules =
    entry.rules.length === verdict.rules.length && verdict.rules.every((id) => entry.rules.includes(id));
  return sameRules ? undefined : `${says} by other rules (${visibleText(verdict.rules.join(", ")) || "none"})`;
}

function isForbidden(entry: EntryOf<"decision">, verdict: Verdict): boolean {
  return entry.verdict === "allow" && verdict.decision === "deny";
}

/** Without the verdict the amounts are unknown. Only the call is counted, which can never overstate what was used. */
function charge(agent: AgentState, now: number, verdict: Verdict | undefined, rules: string[]): void {
  const charges =
    verdict?.charges ??
    rules.filter((id) => agent.mandate?.limitedRules.has(id)).map((ruleId) => ({ ruleId, amount: null }));
  for (const { ruleId, amount } of charges) agent.ledger.record(ruleId, now, amount);
  if (!verdict && charges.length > 0) agent.blindSince = Math.max(agent.blindSince, now);
}
