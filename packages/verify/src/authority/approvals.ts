import { type EntryOf, SaysoError } from "@sayso/protocol";
import type { VerifiedStatement } from "./roster.ts";

/** Checks that the statements which a decision names approve its very call, come from enough people, and are in time. */
export function checkApprovals(decision: EntryOf<"decision">, approvals: VerifiedStatement[], needed: number): void {
  const named = decision.approvals ?? [];
  if (named.length !== approvals.length || !approvals.every(({ hash }) => named.includes(hash))) {
    throw new SaysoError("approval_missing", "The decision names an approval that nobody signed.");
  }
  if (!approvals.every((approval) => covers(approval, decision))) {
    throw new SaysoError("approval_mismatch", "An approval was signed for another agent, request or call.");
  }
  const people = new Set(approvals.map(({ personId }) => personId)).size;
  const quorum = Math.max(needed, 1);
  if (people < quorum) {
    throw new SaysoError("quorum_not_met", `The call has ${people} of the ${quorum} approvals that it needs.`);
  }
  if (Date.parse(decision.time) > usableUntil(approvals)) {
    throw new SaysoError("approval_late", "The approval had run out before it was used.");
  }
}

/** The time of the signature that completed the quorum, plus the shortest time that any signer chose. */
export function usableUntil(approvals: VerifiedStatement[]): number {
  const last = approvals.reduce((latest, approval) => (approval.index > latest.index ? approval : latest));
  const seconds = approvals.map(({ statement }) =>
    statement.type === "approval" ? statement.content.usableForSeconds : 0,
  );
  return last.time + Math.min(...seconds) * 1000;
}

function covers({ statement }: VerifiedStatement, decision: EntryOf<"decision">): boolean {
  return (
    statement.type === "approval" &&
    statement.content.requests.some(
      ({ id, agentId, callHash, editedCallHash }) =>
        id === decision.requestId &&
        agentId === decision.agentId &&
        callHash === (decision.heldCallHash ?? decision.callHash) &&
        editedCallHash === decision.editedCallHash,
    )
  );
}
