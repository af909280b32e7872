import { decidesFor, type Grant, isoTime, type JsonObject } from "@sayso/protocol";
import type { HeldRequest } from "@sayso/protocol/api";
import { isDue, isOpen } from "../../core/requests/lifecycle.ts";
import { isCallerWaiting } from "../../core/requests/waiters.ts";
import { runSummary } from "../../core/runs/summary.ts";
import { storedObject } from "../../core/stored-calls.ts";
import { isoTimeOrNull } from "../../http/times.ts";
import type { Service } from "../../service.ts";
import type { RequestRow } from "../../stores/requests.ts";

export function requestView(service: Service, grant: Grant, stored: RequestRow, largestCall = Infinity): HeldRequest {
  const { stores } = service;
  const lapse = { state: "expired", closure: "expired", closedAt: stored.expiresAt } as const;
  const request = isDue(stored, service.clock()) ? { ...stored, ...lapse } : stored;
  const { id, state, agentId, server, tool, callHash, reason, rules, marks, approvalsNeeded, closure } = request;
  const callOmitted = [request.index, request.editIndex].some(
    (index) => index !== null && stores.log.callBytes(index) > largestCall,
  );
  const callAt = (index: number | null): JsonObject | null => {
    const text = index === null || callOmitted ? undefined : stores.log.readCallText(index);
    return text === undefined ? null : storedObject(text);
  };
  const decisionIndex = state === "used" ? request.closedIndex : null;
  const run = request.runId === null ? undefined : stores.runs.find(request.runId);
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
    agent: { id: agentId, name: stores.agents.get(agentId).name },
    call: callAt(request.index),
    edit: request.editHash === null ? null : { callHash: request.editHash, call: callAt(request.editIndex) },
    outside: callOmitted ? null : JSON.parse(stores.runs.readRemark(request.outsideIndex) ?? "null"),
    said: stores.runs.readRemark(request.saidIndex),
    run: run ? runSummary(service, run) : null,
    callerWaiting: isOpen(request) && isCallerWaiting(service, id),
    canDecide: decidesFor(grant, agentId),
    approvals: stores.requests.votesFor(request).map((vote) => ({
      person: stores.people.named(vote.personId),
      at: isoTime(vote.time),
    })),
    denial: request.deniedBy
      ? { person: stores.people.named(request.deniedBy), note: request.note, response: request.response }
      : null,
    outcome: decisionIndex === null ? null : stores.decisions.outcomeOf(decisionIndex),
    holdIndex: request.index,
    createdAt: isoTime(request.createdAt),
    expiresAt: isoTime(request.expiresAt),
    closedAt: isoTimeOrNull(request.closedAt),
  };
}
