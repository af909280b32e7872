import { agentsNamedIn, type Call, type Entry, type EntryOf, freezesLiftedBy, SaysoError } from "@sayso/protocol";
import { Roster } from "../authority/roster.ts";
import { Agents } from "./agents.ts";
import { type Attachments, CallChecker } from "./calls.ts";
import type { RootUse } from "./report.ts";
import { Requests } from "./requests.ts";
import { Tally } from "./tally.ts";
import { type Judged, replayVerdict } from "./verdicts.ts";

/**
 * Goes through entries in log order and checks that each follows from those before. That they are in the log is for
 * the caller to prove. `whole` says that none is left out.
 */
export class Replay {
  readonly tally: Tally;
  readonly roots: Omit<RootUse, "named">[] = [];
  private readonly whole: boolean;
  private readonly agents = new Agents();
  private readonly calls = new CallChecker();
  private readonly requests: Requests;
  private roster: Roster | undefined;

  constructor(whole: boolean, soughtCall?: Call) {
    this.whole = whole;
    this.requests = new Requests(whole);
    this.tally = new Tally(whole, soughtCall);
  }

  async add(index: number, entry: Entry, attached: Attachments): Promise<void> {
    const isJudged = entry.type === "decision" || entry.type === "hold";
    const editHash = entry.type === "decision" ? entry.editedCallHash : undefined;
    const call = this.calls.open(index, isJudged ? entry.callHash : undefined, attached.call, attached.erasedBy);
    const editedCall = this.calls.open(index, editHash, attached.editedCall, attached.editErasedBy);
    this.tally.addTime(entry.time);
    if (isJudged) return this.replayJudged(index, entry, call, editedCall);
    this.agents.apply(entry);
    this.roster?.applyRemoval(entry);
    if (entry.type === "root") this.beginRoot(index, entry);
    if (entry.type === "statement") await this.admit(index, entry);
    if (entry.type === "denial" || entry.type === "closure") this.requests.close(entry.requestId);
    if (entry.type === "outcome") this.tally.addOutcome(entry);
    if (entry.type === "erasure") this.calls.settle(entry, index);
  }

  finish(): void {
    this.calls.finish();
  }

  private beginRoot(index: number, entry: EntryOf<"root">): void {
    if (this.whole && entry.replaces !== (this.roster?.fingerprint ?? null)) {
      throw new SaysoError("invalid_entry", "The root entry does not name the root that it replaces.");
    }
    this.roster = new Roster(entry);
    this.requests.closeAll();
    this.roots.push({ index, fingerprint: this.roster.fingerprint });
  }

  private async admit(index: number, entry: EntryOf<"statement">): Promise<void> {
    const verified = await this.requireRoot().admit(entry, index);
    const { type, content } = verified.statement;
    this.tally.totals.counts.statements++;
    if (type === "unfreeze") for (const id of freezesLiftedBy(content)) this.agents.setFrozen(id, false);
    if (type === "approval") for (const request of content.requests) this.requests.vote(verified, request);
    if (type !== "mandate") return;
    const name = this.agents.adopt(verified.hash, content, this.whole);
    for (const agent of agentsNamedIn(content)) {
      this.tally.addMandate(verified.hash, { index, time: entry.time, ...agent, name, signedBy: verified.personName });
    }
  }

  private replayJudged(index: number, entry: Judged, call: Call | undefined, editedCall: Call | undefined): void {
    const roster = this.requireRoot();
    const agent = this.agents.get(entry.agentId);
    const decision = entry.type === "decision" ? entry : undefined;
    if (decision) this.checkCause(decision);
    const { gap, quorum } = replayVerdict(entry, agent, { call, editedCall }, this.whole);
    if (entry.type === "hold") this.requests.hold(entry, call);
    const isRetryKnown = !decision || this.requests.checkRetry(decision, call);
    const approvals = decision?.cause === "approval" ? this.requests.use(decision, quorum) : [];
    if (!approvals.every((approval) => roster.stillBacks(approval, entry.agentId))) {
      throw new SaysoError(
        "approval_withdrawn",
        "An approver's passkey or right had been taken away before the call ran.",
      );
    }
    const approvedBy = [...new Map(approvals.map(({ personId, personName }) => [personId, personName])).values()];
    const notReplayed = isRetryKnown ? gap : "erased";
    this.tally.addFinding(index, entry, { agentName: agent.name, approvedBy, notReplayed }, call);
  }

  private checkCause({ agentId, verdict, cause, approvals, editedCallHash, heldCallHash }: EntryOf<"decision">): void {
    const byApproval = cause === "approval";
    const fits = cause === "mandate" || verdict === (byApproval ? "allow" : "deny");
    if (!fits || (!byApproval && (approvals || editedCallHash || heldCallHash))) {
      throw new SaysoError("invalid_entry", `A decision whose cause is "${cause}" cannot look like this one.`);
    }
    if (verdict === "deny") return;
    if (this.agents.get(agentId).revoked || this.agents.isFrozen(agentId)) {
      throw new SaysoError("agent_stopped", "The call was allowed while its agent was frozen or revoked.");
    }
  }

  private requireRoot(): Roster {
    if (!this.roster) throw new SaysoError("invalid_entry", "The entry comes before the log's first root entry.");
    return this.roster;
  }
}
