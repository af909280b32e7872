import type { Closure } from "@sayso/protocol";
import type { RequestRow, VoteRow } from "../../stores/requests.ts";
import type { Core } from "../core.ts";
import { changeRequest, closeRequest, isDue } from "./lifecycle.ts";

/** An edit lasts only while some approval is for it. */
const NO_EDIT = { editHash: null, editIndex: null };

// Each of these runs within a write job.

/** Makes an open request approved or pending, as its votes and quorum now stand. */
export function countVotes(core: Core, request: RequestRow, change: Partial<RequestRow> = {}): RequestRow {
  const votes = core.stores.requests.votesFor(request);
  const approvalsNeeded = Math.max(request.approvalsNeeded, change.approvalsNeeded ?? 1);
  const last = votes.at(-1);
  if (!last || votes.length < approvalsNeeded) {
    return changeRequest(core, request, {
      ...change,
      approvalsNeeded,
      state: "pending",
      expiresAt: request.openUntil,
    });
  }
  const expiresAt = last.time + 1000 * Math.min(...votes.map((vote) => vote.usableForSeconds));
  return changeRequest(core, request, { ...change, approvalsNeeded, state: "approved", expiresAt });
}

/** Takes back those of a person's unused approvals that `lapsed` picks. */
export function withdrawVotes(
  core: Core,
  personId: string,
  lapsed: (vote: VoteRow, request: RequestRow) => boolean,
): void {
  const now = core.clock();
  for (const { votes: vote, requests: request } of core.stores.requests.openVotesBy(personId)) {
    if (!lapsed(vote, request)) continue;
    if (isDue(request, now)) {
      closeRequest(core, request, "expired", now);
    } else {
      core.stores.requests.deleteVotes(request, personId);
      countVotes(core, request, core.stores.requests.votesFor(request).length === 0 ? NO_EDIT : {});
    }
  }
}

/** Ends approved requests, and sets pending ones back to no approvals. Without `agentId`, for all agents. */
export function voidApprovals(core: Core, why: Closure, now: number, agentId?: string): void {
  for (const request of core.stores.requests.open(agentId)) {
    if (request.state === "approved") {
      closeRequest(core, request, why, now);
    } else {
      core.stores.requests.deleteVotes(request);
      changeRequest(core, request, NO_EDIT);
    }
  }
}
