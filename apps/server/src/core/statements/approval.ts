import { type HashedCall, hashCall, type JsonObject, LIMITS, SaysoError } from "@sayso/protocol";
import type { RequestRow } from "../../stores/requests.ts";
import { getVisibleAgent } from "../access/rights.ts";
import type { SignedIn } from "../access/sign-ins.ts";
import type { Core } from "../core.ts";
import { getAnswerableRequest } from "../requests/lifecycle.ts";
import { countVotes } from "../requests/votes.ts";
import { storedCall } from "../stored-calls.ts";
import { verdictOn } from "../verdicts/verdicts.ts";
import type { Planner } from "./plan.ts";

/** Other arguments than those that the request's approvals so far are for. */
interface Change {
  /** `undefined` goes back to the agent's own. */
  edit: HashedCall | undefined;
  approvalsNeeded: number;
}

function changeOf(
  core: Core,
  person: SignedIn,
  request: RequestRow,
  edited: JsonObject,
  now: number,
): Change | undefined {
  const original = storedCall(core, request.index);
  if (!original) throw new SaysoError("edit_refused", "This call's arguments were erased, so it cannot be edited.");
  const edit = hashCall({ ...original, arguments: edited });
  if (edit.hash === (request.editHash ?? request.callHash)) return undefined;
  const verdict = verdictOn(core, getVisibleAgent(core, person.grant, request.agentId), edit, now);
  if (verdict.decision === "deny")
    throw new SaysoError("edit_refused", `The mandate denies the edited call. ${verdict.reason}`);
  return { edit: edit.hash === request.callHash ? undefined : edit, approvalsNeeded: verdict.approvals };
}

function requireNewVote({ stores }: Core, person: SignedIn, request: RequestRow): void {
  if (request.state === "approved") throw new SaysoError("already_approved", "This request is already approved.");
  if (stores.requests.votesFor(request).some((vote) => vote.personId === person.id)) {
    throw new SaysoError("already_approved", "You have approved this request. It needs someone else too.");
  }
}

export const planApproval: Planner<"approval"> = (core, person, input, now) => {
  const { stores } = core;
  const { editedArguments, usableForSeconds = LIMITS.approvalSeconds } = input;
  const ids = [...new Set(input.requestIds)];
  if (editedArguments && ids.length > 1)
    throw new SaysoError("invalid_input", "editedArguments is for a single request.");
  const items = ids.map((id) => {
    const request = getAnswerableRequest(core, person.grant, id, now);
    const change = editedArguments && changeOf(core, person, request, editedArguments, now);
    if (!change) requireNewVote(core, person, request);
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
        if (change) stores.requests.deleteVotes(request);
        if (change?.edit) stores.log.insertCall(index, change.edit.text);
        stores.requests.insertVote({
          requestIndex: request.index,
          personId: person.id,
          passkeyId,
          statementHash,
          time: now,
          usableForSeconds,
        });
        countVotes(
          core,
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
