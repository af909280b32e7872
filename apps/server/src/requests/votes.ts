import type { Closure } from "@sayso/protocol";
import type { Service } from "../service.ts";
import { changeRequest, closeRequest, isDue } from "./lifecycle.ts";
import { deleteVotes, openRequests, openVotesBy, votesFor } from "./store.ts";
import type { RequestRow, VoteRow } from "./tables.ts";

/** An edit lasts only while some approval is for it. */
const NO_EDIT = { editHash: null, editIndex: null };

// Each of these runs within a write job.

/** Makes an open request approved or pending, as its votes and quorum now stand. */
export function countVotes(service: Service, request: RequestRow, change: Partial<RequestRow> = {}): RequestRow {
  const votes = votesFor(service.db, request);
  const approvalsNeeded = Math.max(request.approvalsNeeded, change.approvalsNeeded ?? 1);
  const last = votes.at(-1);
  if (!last || votes.length < approvalsNeeded) {
    return changeRequest(service, request, {
      ...change,
      approvalsNeeded,
      state: "pending",
      expiresAt: request.openUntil,
    });
  }
  const expiresAt = last.time + 1000 * Math.min(...votes.map((vote) => vote.usableForSeconds));
  return changeRequest(service, request, { ...change, approvalsNeeded, state: "approved", expiresAt });
}

/** Takes back those of a person's unused approvals that `lapsed` picks. */
export function withdrawVotes(
  service: Service,
  personId: string,
  lapsed: (vote: VoteRow, request: RequestRow) => boolean,
): void {
  const now = service.clock();
  for (const { votes: vote, requests: request } of openVotesBy(service.db, personId)) {
    if (!lapsed(vote, request)) continue;
    if (isDue(request, now)) {
      closeRequest(service, request, "expired", now);
    } else {
      deleteVotes(service.db, request, personId);
      countVotes(service, request, votesFor(service.db, request).length === 0 ? NO_EDIT : {});
    }
  }
}

/** Ends approved requests, and sets pending ones back to no approvals. Without `agentId`, for all agents. */
export function voidApprovals(service: Service, why: Closure, now: number, agentId?: string): void {
  for (const request of openRequests(service.db, agentId)) {
    if (request.state === "approved") {
      closeRequest(service, request, why, now);
    } else {
      deleteVotes(service.db, request);
      changeRequest(service, request, NO_EDIT);
    }
  }
}
