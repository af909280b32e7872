import { decidesFor, type Grant, isoTime, type JsonObject } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { agentState } from "../agents/state.ts";
import { outcomeOf } from "../decisions/store.ts";
import { isCallerWaiting } from "../decisions/waiters.ts";
import { storedObject } from "../http/exact-json.ts";
import { isoTimeOrNull } from "../http/times.ts";
import { callBytes, readCallText } from "../log/store.ts";
import { namedPerson } from "../people/store.ts";
import type { Service } from "../service.ts";
import { isDue, isOpen } from "./lifecycle.ts";
import { votesFor } from "./store.ts";
import type { RequestRow } from "./tables.ts";

export function requestUrl({ config }: Service, requestId: string): string {
  return `${config.publicUrl}/requests/${requestId}`;
}

export function requestView(service: Service, grant: Grant, stored: RequestRow, largestCall = Infinity): HeldRequest {
  const { db } = service;
  const lapse = { state: "expired", closure: "expired", closedAt: stored.expiresAt } as const;
  const request = isDue(stored, service.clock()) ? { ...stored, ...lapse } : stored;
  const { id, state, agentId, server, tool, callHash, reason, rules, marks, approvalsNeeded, closure } = request;
  const callOmitted = [request.index, request.editIndex].some(
    (index) => index !== null && callBytes(db, index) > largestCall,
  );
  const callAt = (index: number | null): JsonObject | null => {
    const text = index === null || callOmitted ? undefined : readCallText(db, index);
    return text === undefined ? null : storedObject(text);
  };
  const decisionIndex = state === "used" ? request.closedIndex : null;
  return {
    ...{
      id,
      state,
      server,
      tool,
      callHash,
      reason,
      rules,
      marks,
      approvalsNeeded,
      closure,
      decisionIndex,
      callOmitted,
    },
    agent: { id: agentId, name: agentState(service, agentId)?.name ?? "" },
    call: callAt(request.index),
    edit: request.editHash === null ? null : { callHash: request.editHash, call: callAt(request.editIndex) },
    callerWaiting: isOpen(request) && isCallerWaiting(service, id),
    canDecide: decidesFor(grant, agentId),
    approvals: votesFor(db, request).map((vote) => ({
      person: namedPerson(db, vote.personId),
      at: isoTime(vote.time),
    })),
    denial: request.deniedBy
      ? { person: namedPerson(db, request.deniedBy), note: request.note, response: request.response }
      : null,
    outcome: decisionIndex === null ? null : outcomeOf(db, decisionIndex),
    holdIndex: request.index,
    createdAt: isoTime(request.createdAt),
    expiresAt: isoTime(request.expiresAt),
    closedAt: isoTimeOrNull(request.closedAt),
  };
}
