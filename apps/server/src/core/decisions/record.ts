import { requestTimes, type Verdict } from "@sayso/mandate";
import { type Cause, type EntryOf, isoTime, LIMITS, randomId, SaysoError } from "@sayso/protocol";
import type { Decided, DecisionRow } from "../../stores/decisions.ts";
import type { RequestRow } from "../../stores/requests.ts";
import type { AgentState } from "../access/agent-state.ts";
import type { Core } from "../core.ts";
import { changeRequest } from "../requests/lifecycle.ts";
import { addToRun } from "../runs/lifecycle.ts";
import { type CallText, runWithRules } from "../verdicts/verdicts.ts";

/** Parsed, a call can be twenty times the size of its text, so only the text is kept while it waits. */
export interface AskedCall extends CallText {
  server: string;
  tool: string;
  /** Calls that share it share a request. Only language 2 has it. */
  identity?: string;
  /** For a shell command, whether its client says that it runs in the sandbox. */
  contained?: boolean;
}

/** One agent asking about one call, at one moment. */
export interface Asking {
  agent: AgentState;
  call: AskedCall;
  nonce: string;
  run: string | undefined;
  said: string | undefined;
  now: number;
}

/** How a call is settled, and on what grounds. */
export interface Ruling {
  verdict: "allow" | "deny";
  cause: Cause;
  reason: string;
  requestId?: string;
  approvals?: string[];
  editedCallHash?: string;
  heldCallHash?: string;
}

export interface Recorded {
  decided: Decided;
  /** The entry's text, if it is at hand. */
  entry?: string;
}

/** The mandate in force, as an entry names it. */
function mandateFields({ mandate }: AgentState): Pick<EntryOf<"hold">, "evaluator" | "mandate" | "mandateRevoked"> {
  return {
    evaluator: mandate?.compiled.language ?? 1,
    mandate: mandate?.hash ?? null,
    mandateRevoked: mandate && mandate.revokedAt !== null ? true : undefined,
  };
}

function insertRow(
  core: Core,
  { agent, call: { server, tool, hash: callHash }, run, now: time }: Asking,
  result: Pick<DecisionRow, "index" | "verdict" | "cause" | "nonce" | "requestId" | "reason">,
): DecisionRow {
  const { index, verdict, cause, nonce, requestId, reason } = result;
  const row = {
    index,
    agentId: agent.id,
    time,
    server,
    tool,
    verdict,
    cause,
    callHash,
    nonce,
    requestId,
    reason,
    outcome: null,
  };
  core.stores.decisions.insert(row);
  if (run) addToRun(core, agent.id, run, index, time);
  core.events.announce("decided", { verdict });
  return row;
}

/** `rules` are those behind the mandate's own verdict, whatever settled the call. */
export function recordDecision(core: Core, asking: Asking, rules: string[], ruling: Ruling): Recorded {
  const { verdict, cause, reason, requestId, approvals, editedCallHash, heldCallHash } = ruling;
  const { agent, call, nonce, now } = asking;
  const { evaluator, mandate, mandateRevoked } = mandateFields(agent);
  // In canonical order, which is written quicker.
  const entry: EntryOf<"decision"> = {
    agentId: agent.id,
    approvals,
    callHash: call.hash,
    cause,
    editedCallHash,
    evaluator,
    heldCallHash,
    mandate,
    mandateRevoked,
    nonce,
    requestId,
    rules,
    run: runWithRules(agent, asking.run),
    time: isoTime(now),
    type: "decision",
    v: 1,
    verdict,
  };
  const { index, text } = core.log.appendStamped(entry, now);
  const decided = insertRow(core, asking, { index, verdict, cause, nonce, requestId: requestId ?? null, reason });
  return { decided, entry: text };
}

export function recordHold(core: Core, asking: Asking, verdict: Verdict): RequestRow {
  const { stores, log, events } = core;
  const { agent, call, run, said, now } = asking;
  if (stores.requests.countOpen(agent.id) >= LIMITS.openRequestsPerAgent) {
    throw new SaysoError(
      "too_many_requests_open",
      `This agent is at the limit of ${LIMITS.openRequestsPerAgent} open requests. Its owner must answer some first.`,
    );
  }
  const id = randomId("req");
  const { reason, rules, marks, approvals: approvalsNeeded } = verdict;
  const openUntil = now + requestTimes(agent.mandate?.compiled.mandate ?? null).openMs;
  const held = { agentId: agent.id, callHash: call.hash, rules, approvalsNeeded };
  const grounds = { ...mandateFields(agent), run: runWithRules(agent, run) };
  const { index } = log.append(
    { type: "hold", ...held, ...grounds, requestId: id, expiresAt: isoTime(openUntil) },
    now,
  );
  insertRow(core, asking, { index, verdict: "hold", cause: null, nonce: null, requestId: id, reason });
  stores.log.insertCall(index, call.text);
  const request = stores.requests.insert({
    ...held,
    ...{ index, id, server: call.server, tool: call.tool, reason, marks, openUntil },
    state: "pending",
    identity: call.identity ?? null,
    runId: run ?? null,
    saidIndex: said ? stores.runs.insertRemark(said, now) : null,
    outsideIndex: verdict.outside ? stores.runs.insertRemark(JSON.stringify(verdict.outside), now) : null,
    createdAt: now,
    expiresAt: openUntil,
  });
  events.announce("requestOpened", { request, agentName: agent.name });
  events.changed("requests", "agents");
  return request;
}

/** Another attempt at a call that is already held. Its request now shows the run that asks. */
export function joinHold(core: Core, { agent, run, now }: Asking, request: RequestRow): void {
  if (!run || run === request.runId) return;
  addToRun(core, agent.id, run, request.index, now);
  changeRequest(core, request, { runId: run });
}
