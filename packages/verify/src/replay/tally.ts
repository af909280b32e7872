import { type Call, type EntryOf, hashCall } from "@sayso/protocol";
import type { Finding, MandateUse, Report } from "./report.ts";
import type { Judged } from "./verdicts.ts";

const MOST_FINDINGS = 50;
const NOTABLE_STEP_MS = 60_000;
const HELD = { verdict: "hold", cause: "mandate", editedCallHash: undefined } as const;
const COLUMNS = { allow: "allowed", deny: "denied", hold: "held" } as const;

type Totals = Pick<Report, "counts" | "notReplayed" | "clockStepsBack" | "mandates" | "findings" | "findingsLeftOut">;

/** Sums up a replay in bounded space. */
export class Tally {
  readonly totals: Totals = {
    counts: { allowedByMandate: 0, allowedByApproval: 0, denied: 0, held: 0, statements: 0 },
    notReplayed: { erased: 0, limit: 0, olderEvaluator: 0, receiptOnly: 0 },
    clockStepsBack: 0,
    mandates: [],
    findings: [],
    findingsLeftOut: 0,
  };
  /** By agent and statement. */
  private readonly mandates = new Map<string, MandateUse>();
  private readonly whole: boolean;
  private readonly sought: { call: Call; hash: string } | undefined;
  private lastTime = 0;

  constructor(whole: boolean, call?: Call) {
    this.whole = whole;
    this.sought = call && hashCall(call);
  }

  addTime(isoTime: string): void {
    const time = Date.parse(isoTime);
    if (time < this.lastTime - NOTABLE_STEP_MS) this.totals.clockStepsBack++;
    this.lastTime = time;
  }

  addMandate(hash: string, signed: Omit<MandateUse, "allowed" | "denied" | "held">): void {
    const use = { ...signed, allowed: 0, denied: 0, held: 0 };
    this.mandates.set(signed.agentId + hash, use);
    this.totals.mandates.push(use);
  }

  addFinding(
    index: number,
    entry: Judged,
    found: Pick<Finding, "agentName" | "approvedBy" | "notReplayed">,
    call?: Call,
  ): void {
    const { counts, notReplayed, findings } = this.totals;
    const { verdict, cause, editedCallHash = null } = entry.type === "decision" ? entry : HELD;
    const use = this.mandates.get(entry.agentId + entry.mandate);
    const column = COLUMNS[verdict];
    if (column !== "allowed") counts[column]++;
    else counts[cause === "mandate" ? "allowedByMandate" : "allowedByApproval"]++;
    if (use && cause === "mandate") use[column]++;
    if (found.notReplayed) notReplayed[found.notReplayed]++;

    const { time, agentId, callHash, rules } = entry;
    const match = this.matchOf(callHash, editedCallHash, call);
    if (this.sought ? !match : this.whole && cause !== "approval") return;
    const mandate = use ? { name: use.name, version: use.version, signedBy: use.signedBy } : null;
    const named = { server: call?.server ?? null, tool: call?.tool ?? null, callHash, editedCallHash };
    findings.push({ index, time, agentId, ...named, verdict, cause, rules, mandate, ...found, outcome: null, match });
    if (findings.length <= MOST_FINDINGS) return;
    findings.shift();
    this.totals.findingsLeftOut++;
  }

  addOutcome({ decision, agentId, outcome }: EntryOf<"outcome">): void {
    const finding = this.totals.findings.find(({ index }) => index === decision);
    if (finding?.agentId === agentId) finding.outcome = outcome;
  }

  private matchOf(callHash: string, editedCallHash: string | null, call: Call | undefined): Finding["match"] {
    if (!this.sought) return undefined;
    if (callHash === this.sought.hash) return "exact";
    if (editedCallHash === this.sought.hash) return "edit";
    // Whoever asks seldom knows the context that the client added.
    if (this.sought.call.context || !call?.context || call.tool !== this.sought.call.tool) return undefined;
    return hashCall({ ...call, context: undefined }).hash === this.sought.hash ? "apartFromContext" : undefined;
  }
}
