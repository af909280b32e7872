import { parseAgentKey, SaysoError, sha256Hex } from "@sayso/protocol";
import type { Core } from "../core.ts";
import { type AgentState, agentState } from "./agent-state.ts";

/** An agent, and the key that it came with. */
export interface Caller {
  id: string;
  keyHash: string;
}

/** Spares a connection that sends the same key again the work of reading it. */
const lastSeen = new WeakMap<object, { authorization: string; caller: Caller }>();

function callerWith(authorization: string): Caller {
  const key = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  if (!key) throw new SaysoError("invalid_key", 'Send the agent key as "Authorization: Bearer KEY".');
  return { id: parseAgentKey(key).agentId, keyHash: sha256Hex(key) };
}

export function authenticateAgent(core: Core, connection: object, authorization = ""): Caller {
  let seen = lastSeen.get(connection);
  if (seen?.authorization !== authorization) {
    seen = { authorization, caller: callerWith(authorization) };
    lastSeen.set(connection, seen);
  }
  agentOf(core, seen.caller);
  return seen.caller;
}

/** Asked again at each decision, since a socket or a wait can outlast its key. */
export function agentOf(core: Core, { id, keyHash }: Caller): AgentState {
  const agent = agentState(core, id);
  if (agent?.keyHash !== keyHash) {
    throw new SaysoError(
      "invalid_key",
      "This service does not know the agent key. Make a new one on the agent's page.",
    );
  }
  if (agent.revokedAt !== null) throw new SaysoError("agent_revoked", "The owner has revoked this agent.");
  return agent;
}
