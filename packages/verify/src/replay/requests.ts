import { identityOf } from "@sayso/mandate/identity";
import { type Call, type EntryOf, SaysoError, type StatementOf } from "@sayso/protocol";
import { checkApprovals } from "../authority/approvals.ts";
import type { VerifiedStatement } from "../authority/roster.ts";

type Approved = StatementOf<"approval">["content"]["requests"][number];

interface OpenRequest {
  agentId: string;
  callHash: string;
  /** `null` if the call was erased. */
  identity: string | undefined | null;
  expiresAt: number;
  approvalsNeeded: number;
  editedCallHash?: string;
  votes: VerifiedStatement[];
}

/** The open requests. Approvals are kept with their request and go when it closes, so none can be used twice. */
export class Requests {
  private readonly open = new Map<string, OpenRequest>();
  private readonly whole: boolean;

  constructor(whole: boolean) {
    this.whole = whole;
  }

  hold({ requestId, agentId, callHash, expiresAt, approvalsNeeded }: EntryOf<"hold">, call: Call | undefined): void {
    if (this.open.has(requestId)) throw new SaysoError("invalid_entry", "The request is open already.");
    const identity = call ? identityOf(call) : null;
    this.open.set(requestId, {
      agentId,
      callHash,
      identity,
      expiresAt: Date.parse(expiresAt),
      approvalsNeeded,
      votes: [],
    });
  }

  vote(approval: VerifiedStatement, { id, agentId, callHash, editedCallHash }: Approved): void {
    const request = this.open.get(id);
    // One signature can approve several requests, and one decision's evidence holds only its own.
    if (!request && !this.whole) return;
    if (!request) throw notOpen();
    if (request.agentId !== agentId || request.callHash !== callHash) {
      throw new SaysoError("approval_mismatch", "The approval is for another agent or call than its request.");
    }
    if (approval.time > request.expiresAt && request.votes.length === 0) {
      throw new SaysoError("approval_late", "The request had expired before it was approved.");
    }
    if (editedCallHash !== request.editedCallHash) request.votes = [];
    request.editedCallHash = editedCallHash;
    request.votes.push(approval);
  }

  /** Checks that a retry which differs from the held call has its identity. False if an erasure hides either. */
  checkRetry({ requestId = "", heldCallHash, evaluator }: EntryOf<"decision">, call: Call | undefined): boolean {
    if (heldCallHash === undefined) return true;
    const request = this.open.get(requestId);
    if (!request) throw notOpen();
    const [held, retried] = [request.identity, call ? identityOf(call) : null];
    // A call without an identity is the same as no other, whatever was erased.
    if (evaluator > 1 && held !== undefined && retried !== undefined) {
      if (held === null || retried === null) return false;
      if (held === retried) return true;
    }
    throw new SaysoError("approval_mismatch", "The call that ran is not the one that was held and approved.");
  }

  /** Closes the decision's request, and gives the approvals that it used. */
  use(decision: EntryOf<"decision">, needed: number): VerifiedStatement[] {
    const id = decision.requestId ?? "";
    const request = this.open.get(id);
    if (!request) throw notOpen();
    const approvals = request.votes.filter(({ hash }) => decision.approvals?.includes(hash));
    checkApprovals(decision, approvals, Math.max(needed, request.approvalsNeeded));
    this.open.delete(id);
    return approvals;
  }

  close(id: string): void {
    this.open.delete(id);
  }

  closeAll(): void {
    this.open.clear();
  }
}

function notOpen(): SaysoError {
  return new SaysoError("request_not_open", "The request was never held, or had been used, denied or closed before.");
}
