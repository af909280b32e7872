import { requestTimes, type Verdict } from "@sayso/mandate";
import { type Cause, type EntryOf, type HashedCall, isoTime, LIMITS, randomId, SaysoError } from "@sayso/protocol";
import type { Decided, DecisionRow } from "../../stores/decisions.ts";
import type { RequestRow } from "../../stores/requests.ts";
import type { AgentState } from "../access/agent-state.ts";
import type { Core } from "../core.ts";

/** One call, as the mandate sees it at one moment. */
export interface Hearing {
  agent: AgentState;
  hashed: HashedCall;
  nonce: string;
  verdict: Verdict;
  now: number;
}

export interface Ruling {
  verdict: "allow" | "deny";
  cause: Cause;
  reason: string;
  requestId?: string;
  approvals?: string[];
  editedCallHash?: string;
}

type Judgement = Pick<EntryOf<"hold">, "agentId" | "callHash" | "mandate" | "mandateRevoked" | "rules" | "evaluator">;

function judgementOf({ agent: { id, mandate }, hashed, verdict }: Hearing): Judgement {
  return {
    agentId: id,
    callHash: hashed.hash,
    mandate: mandate?.hash ?? null,
    mandateRevoked: mandate && mandate.revokedAt !== null ? true : undefined,
    rules: verdict.rules,
    evaluator: mandate?.compiled.language ?? 1,
  };
}

function store(
  { stores, events }: Core,
  { agent, hashed, now }: Hearing,
  {
    index,
    verdict,
    cause,
    nonce,
    requestId,
    reason,
  }: Pick<DecisionRow, "index" | "verdict" | "cause" | "nonce" | "requestId" | "reason">,
): DecisionRow {
  const { server, tool } = hashed.call;
  const row = {
    index,
    agentId: agent.id,
    time: now,
    server,
    tool,
    verdict,
    cause,
    callHash: hashed.hash,
    nonce,
    requestId,
    reason,
    outcome: null,
  };
  stores.decisions.insert(row);
  stores.log.insertCall(index, hashed.text);
  events.announce("decided", { verdict });
  return row;
}

export function recordDecision(core: Core, hearing: Hearing, ruling: Ruling): { decided: Decided; entry: string } {
  const { verdict, cause, reason, requestId, approvals, editedCallHash } = ruling;
  const { nonce, now } = hearing;
  const { agentId, callHash, evaluator, mandate, mandateRevoked, rules } = judgementOf(hearing);
  const { index, text } = core.log.appendStamped(
    {
      agentId,
      approvals,
      callHash,
      cause,
      editedCallHash,
      evaluator,
      mandate,
      mandateRevoked,
      nonce,
      requestId,
      rules,
      time: isoTime(now),
      type: "decision",
      v: 1,
      verdict,
    },
    now,
  );
  return {
    decided: store(core, hearing, { index, verdict, cause, nonce, requestId: requestId ?? null, reason }),
    entry: text,
  };
}

export function recordHold(core: Core, hearing: Hearing): RequestRow {
  const { agent, verdict, now } = hearing;
  if (core.stores.requests.countOpen(agent.id) >= LIMITS.openRequestsPerAgent) {
    throw new SaysoError(
      "too_many_requests_open",
      `This agent is at the limit of ${LIMITS.openRequestsPerAgent} open requests. Its owner must answer some first.`,
    );
  }
  const id = randomId("req");
  const { reason, rules, marks, approvals: approvalsNeeded } = verdict;
  const openUntil = now + requestTimes(agent.mandate?.compiled.mandate ?? null).openMs;
  const { index } = core.log.append(
    { type: "hold", ...judgementOf(hearing), requestId: id, approvalsNeeded, expiresAt: isoTime(openUntil) },
    now,
  );
  const { agentId, server, tool, callHash } = store(core, hearing, {
    index,
    verdict: "hold",
    cause: null,
    nonce: null,
    requestId: id,
    reason,
  });
  const request = core.stores.requests.insert({
    ...{ index, id, agentId, server, tool, callHash, reason, rules, marks, approvalsNeeded, openUntil },
    state: "pending",
    createdAt: now,
    expiresAt: openUntil,
  });
  core.events.announce("requestOpened", { request, agentName: agent.name });
  core.events.changed("requests", "agents");
  return request;
}
