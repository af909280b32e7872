import { parseAgentKey, SaysoError, sha256Hex } from "@sayso/protocol";
import type { Core } from "../core.ts";
import { type AgentState, agentState } from "./agent-state.ts";

/** An agent, the key that it came with, and what its client says of itself. */
export interface Caller {
  id: string;
  keyHash: string;
  languages: number[];
  clientVersion: string | null;
}

/** Reads an `Authorization` header. `agentOf` says whether the key is good. */
export function callerWith(authorization: string, languages: number[], clientVersion: string | null = null): Caller {
  const key = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  if (!key) throw new SaysoError("invalid_key", 'Send the agent key as "Authorization: Bearer KEY".');
  return { id: parseAgentKey(key).agentId, keyHash: sha256Hex(key), languages, clientVersion };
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
