import { type Cause, type Outcome, visibleText } from "@sayso/protocol";
import type { Place } from "./failure.ts";
import type { Finding, MandateUse, Report } from "./report.ts";
import type { Gap } from "./verdicts.ts";

// Names come from the file, so every sentence goes through visibleText.

const REFUSALS: Record<Exclude<Cause, "mandate" | "approval">, string> = {
  denied_by_owner: "a person denied it",
  answered_by_owner: "a person answered in its place",
  approval_used: "another caller had used the approval",
  request_expired: "nobody answered in time",
  frozen: "the agent was frozen",
};

const OUTCOMES: Record<Outcome, string> = {
  ok: "it ran",
  error: "it ran and failed",
  not_forwarded: "it did not run",
  unknown: "it cannot tell whether it ran",
};

const MATCHES: Record<NonNullable<Finding["match"]>, string> = {
  exact: "This is the call you gave.",
  edit: "The call you gave is the edited call.",
  apartFromContext: "This is the call you gave, with a context that the client added.",
};

const GAPS: Record<Gap, string> = {
  erased: "the arguments were erased",
  limit: "a limit was reached by calls that are erased or not in this file",
  receiptOnly: "a receipt holds neither the call nor any passkey's signature",
};

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function describeFinding(finding: Finding): string {
  const { outcome, match, editedCallHash } = finding;
  const sentences = [
    whoDecided(finding),
    editedCallHash && "The arguments were edited first.",
    outcome && `The client says ${OUTCOMES[outcome]}.`,
    match && MATCHES[match],
  ];
  return visibleText(sentences.filter(Boolean).join(" "));
}

function whoDecided({
  agentName,
  server,
  tool,
  callHash,
  verdict,
  cause,
  rules,
  mandate,
  approvedBy,
}: Finding): string {
  const what = `${tool === null ? `the call ${callHash.slice(0, 12)}` : `${server}/${tool}`} for ${agentName}`;
  if (cause !== "mandate" && cause !== "approval") return `Sayso refused ${what}: ${REFUSALS[cause]}.`;
  const people = new Intl.ListFormat("en").format(approvedBy);
  if (people) return `${people} approved ${what} with ${approvedBy.length === 1 ? "a passkey" : "their passkeys"}.`;
  const did = `${{ allow: "allowed", deny: "denied", hold: "held" }[verdict]} ${what}`;
  if (!mandate) return `Sayso ${did}.`;
  const by = rules.length === 0 ? "by default" : `by ${rules.length === 1 ? "rule" : "rules"} ${rules.join(", ")}`;
  return `The mandate that ${mandate.signedBy} signed (version ${mandate.version}) ${did}, ${by}.`;
}

/** A sentence for each signature, however many agents it names. */
export function describeMandates({ mandates }: Report): { index: number; time: string; text: string }[] {
  const sums = new Map<number, MandateUse & { agents: number }>();
  for (const use of mandates) {
    const { agents = 0, allowed = 0, denied = 0, held = 0 } = sums.get(use.index) ?? {};
    sums.set(use.index, {
      ...use,
      agents: agents + 1,
      allowed: allowed + use.allowed,
      denied: denied + use.denied,
      held: held + use.held,
    });
  }
  return [...sums.values()].map(
    ({ index, time, signedBy, name, version, agentName, agents, allowed, denied, held }) => {
      const whom = agents > 1 ? `for ${counted(agents, "agent")}` : `(version ${version}) for ${agentName}`;
      const use = `allowed ${counted(allowed, "call")}, denied ${denied.toLocaleString("en")} and held ${held.toLocaleString("en")}`;
      return { index, time, text: visibleText(`${signedBy} signed "${name}" ${whom}. It ${use}.`) };
    },
  );
}

/** What was proved, a sentence each. */
export function describeProof({ kind, entries, logSize, since, counts }: Report): string[] {
  const log = `a signed log of ${counted(logSize, "entry", "entries")}`;
  const allowed = `${counted(counts.allowedByMandate, "call")} allowed by a mandate, ${counts.allowedByApproval.toLocaleString("en")} by approval`;
  return [
    kind === "export" ? `This is the whole of ${log}.` : `${counted(entries, "entry is", "entries are")} in ${log}.`,
    kind !== "receipt" &&
      `${counted(counts.statements, "passkey signature leads", "passkey signatures lead")} back to the fingerprint.`,
    kind === "export" &&
      `${allowed}; ${counts.denied.toLocaleString("en")} denied; ${counts.held.toLocaleString("en")} held.`,
    since !== null && `The log only grew since the checkpoint of ${counted(since, "entry", "entries")}.`,
  ].filter((sentence) => sentence !== false);
}

/** What a success does not prove. */
export function describeCaveats({ kind, notReplayed, roots, clockStepsBack }: Report): string[] {
  const gaps = (Object.keys(GAPS) as Gap[])
    .filter((gap) => notReplayed[gap] > 0)
    .map((gap) => `${counted(notReplayed[gap], "verdict")} could not be replayed: ${GAPS[gap]}.`);
  const unnamed = roots
    .filter(({ named }) => !named)
    .map(
      ({ index, fingerprint }) =>
        `From entry ${index} to the next recovery, the log stands under an earlier fingerprint that you did not name: ${fingerprint}.`,
    );
  const partial =
    "Only a whole export shows that no limit was passed, no approval was used twice, and no freeze, removal or newer mandate was left out.";
  const backdated = `The log's clock steps back ${counted(clockStepsBack, "time")}. Deadlines and limits were checked by that clock.`;
  return [...gaps, ...unnamed, ...(clockStepsBack > 0 ? [backdated] : []), ...(kind === "evidence" ? [partial] : [])];
}

/** `"Entry 7, on line 8: "`, to go before a refusal's message. */
export function describePlace({ index, line }: Place): string {
  if (index === undefined) return line === undefined ? "" : `Line ${line}: `;
  return `Entry ${index}${line === undefined ? "" : `, on line ${line}`}: `;
}
