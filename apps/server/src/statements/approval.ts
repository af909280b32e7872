import { type HashedCall, hashCall, type JsonObject, LIMITS, SaysoError } from "@sayso/protocol";
import { getVisibleAgent } from "../agents/rights.ts";
import { verdictOn } from "../agents/state.ts";
import { insertCall } from "../log/store.ts";
import type { SignedIn } from "../people/sign-ins.ts";
import { getAnswerableRequest, storedCall } from "../requests/lifecycle.ts";
import { deleteVotes, insertVote, votesFor } from "../requests/store.ts";
import type { RequestRow } from "../requests/tables.ts";
import { countVotes } from "../requests/votes.ts";
import type { Service } from "../service.ts";
import type { Planner } from "./plan.ts";

/** Other arguments than those that the request's approvals so far are for. */
interface Change {
  /** `undefined` goes back to the agent's own. */
  edit: HashedCall | undefined;
  approvalsNeeded: number;
}

function changeOf(
  service: Service,
  person: SignedIn,
  request: RequestRow,
  edited: JsonObject,
  now: number,
): Change | undefined {
  const original = storedCall(service, request.index);
  if (!original) throw new SaysoError("edit_refused", "This call's arguments were erased, so it cannot be edited.");
  const edit = hashCall({ ...original, arguments: edited });
  if (edit.hash === (request.editHash ?? request.callHash)) return undefined;
  const verdict = verdictOn(getVisibleAgent(service, person.grant, request.agentId), edit.call, now);
  if (verdict.decision === "deny")
    throw new SaysoError("edit_refused", `The mandate denies the edited call. ${verdict.reason}`);
  return { edit: edit.hash === request.callHash ? undefined : edit, approvalsNeeded: verdict.approvals };
}

function requireNewVote({ db }: Service, person: SignedIn, request: RequestRow): void {
  if (request.state === "approved") throw new SaysoError("already_approved", "This request is already approved.");
  if (votesFor(db, request).some((vote) => vote.personId === person.id)) {
    throw new SaysoError("already_approved", "You have approved this request. It needs someone else too.");
  }
}

export const planApproval: Planner<"approval"> = (service, person, input, now) => {
  const { db } = service;
  const { editedArguments, usableForSeconds = LIMITS.approvalSeconds } = input;
  const ids = [...new Set(input.requestIds)];
  if (editedArguments && ids.length > 1)
    throw new SaysoError("invalid_input", "editedArguments is for a single request.");
  const items = ids.map((id) => {
    const request = getAnswerableRequest(service, person.grant, id, now);
    const change = editedArguments && changeOf(service, person, request, editedArguments, now);
    if (!change) requireNewVote(service, person, request);
    return { request, change };
  });
  return {
    content: {
      usableForSeconds,
      requests: items.map(({ request: { id, agentId, callHash, editHash }, change }) => {
        return { id, agentId, callHash, editedCallHash: change ? change.edit?.hash : (editHash ?? undefined) };
      }),
    },
    carryOut({ index, hash: statementHash, passkeyId }) {
      for (const { request, change } of items) {
        if (change) deleteVotes(db, request);
        if (change?.edit) insertCall(db, index, change.edit.text);
        insertVote(db, {
          requestIndex: request.index,
          personId: person.id,
          passkeyId,
          statementHash,
          time: now,
          usableForSeconds,
        });
        countVotes(
          service,
          request,
          change && {
            editHash: change.edit?.hash ?? null,
            editIndex: change.edit ? index : null,
            approvalsNeeded: change.approvalsNeeded,
          },
        );
      }
    },
  };
};
