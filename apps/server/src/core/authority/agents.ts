import { formatAgentKey, LIMITS, randomId, randomToken, SaysoError, sha256Hex } from "@sayso/protocol";
import type { NewAgentKey } from "@sayso/protocol/api";
import { type Actor, isToken } from "../access/actors.ts";
import { forgetAgentState } from "../access/agent-state.ts";
import type { Core } from "../core.ts";
import { closeRequest } from "../requests/lifecycle.ts";
import { wakeAgent } from "../requests/waiters.ts";

// Each of these is a write job. `by` is the person or token that does it.

function newKey({ stores }: Core, agentId: string): string {
  return formatAgentKey({ agentId, fingerprint: stores.log.currentFingerprint(), secret: randomToken() });
}

export function createAgent(core: Core, actor: Actor, name: string, labels: string[] = []): NewAgentKey {
  if (core.stores.agents.findByName(name)) throw new SaysoError("name_taken", "Another agent has this name.");
  if (core.stores.agents.countUnsigned(actor.id) >= LIMITS.unsignedAgentsPerToken) {
    const problem = `This token has made ${LIMITS.unsignedAgentsPerToken} agents that have no mandate.`;
    throw new SaysoError("rate_limited", `${problem} An admin must sign for some, or revoke them.`);
  }
  const id = randomId("agt");
  const key = newKey(core, id);
  const now = core.clock();
  core.stores.agents.insert({
    id,
    name,
    keyHash: sha256Hex(key),
    createdAt: now,
    revokedAt: null,
    languages: null,
    clientVersion: null,
    contained: null,
    labels: [...new Set(labels)].sort(),
    keyGivenTo: isToken(actor) ? actor.id : null,
  });
  core.log.append({ type: "agent_created", by: actor.id, agentId: id, name }, now);
  core.events.changed("agents");
  return { id, key };
}

function endOpenRequests(core: Core, agentId: string, now: number): void {
  for (const request of core.stores.requests.open(agentId)) closeRequest(core, request, "revoked", now);
}

/** `endRequests` is for a key that has leaked, since whoever had it may have asked for anything. */
export function rotateKey(core: Core, by: string, agentId: string, endRequests = false): NewAgentKey {
  core.stores.agents.getUnrevoked(agentId);
  const key = newKey(core, agentId);
  core.stores.agents.update(agentId, { keyHash: sha256Hex(key), keyGivenTo: null });
  core.log.append({ type: "agent_key_rotated", by, agentId }, core.clock());
  if (endRequests) endOpenRequests(core, agentId, core.clock());
  agentChanged(core, agentId);
  return { id: agentId, key };
}

export function revokeAgent(core: Core, by: string, agentId: string): void {
  if (core.stores.agents.get(agentId).revokedAt !== null) return;
  const now = core.clock();
  core.stores.agents.update(agentId, { revokedAt: now });
  core.log.append({ type: "agent_revoked", by, agentId }, now);
  endOpenRequests(core, agentId, now);
  agentChanged(core, agentId);
}

export function freeze(core: Core, by: string, agentId: string | null): void {
  if (agentId !== null) core.stores.agents.get(agentId);
  if (core.stores.agents.hasFreeze(agentId)) return;
  core.stores.agents.insertFreeze(agentId);
  core.log.append({ type: "freeze", by, agentId }, core.clock());
  agentChanged(core, agentId);
  if (agentId === null) core.events.changed("people");
}

/** Has the agent's waiting calls judged again. `null` is all agents. */
export function agentChanged(core: Core, agentId: string | null): void {
  forgetAgentState(core, agentId);
  wakeAgent(core, agentId);
}
