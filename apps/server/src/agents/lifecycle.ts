import { formatAgentKey, randomId, randomToken, SaysoError, sha256Hex } from "@sayso/protocol";
import type { NewAgentKey } from "@sayso/protocol/api";
import { wakeAgent } from "../decisions/waiters.ts";
import { currentFingerprint } from "../log/store.ts";
import { closeRequest } from "../requests/lifecycle.ts";
import { openRequests } from "../requests/store.ts";
import type { Service } from "../service.ts";
import { forgetAgentState } from "./state.ts";
import {
  getAgent,
  getUnrevokedAgent,
  hasFreeze,
  insertAgent,
  insertFreeze,
  isNameTaken,
  updateAgent,
} from "./store.ts";

// Each of these is a write job. `by` is the person who does it.

function newKey({ db }: Service, agentId: string): string {
  return formatAgentKey({ agentId, fingerprint: currentFingerprint(db), secret: randomToken() });
}

export function createAgent(service: Service, by: string, name: string): NewAgentKey {
  if (isNameTaken(service.db, name)) throw new SaysoError("name_taken", "Another agent has this name.");
  const id = randomId("agt");
  const key = newKey(service, id);
  const now = service.clock();
  insertAgent(service.db, { id, name, keyHash: sha256Hex(key), createdAt: now, revokedAt: null });
  service.log.append({ type: "agent_created", by, agentId: id, name }, now);
  service.events.changed("agents");
  return { id, key };
}

export function rotateKey(service: Service, by: string, agentId: string): NewAgentKey {
  getUnrevokedAgent(service.db, agentId);
  const key = newKey(service, agentId);
  updateAgent(service.db, agentId, { keyHash: sha256Hex(key) });
  service.log.append({ type: "agent_key_rotated", by, agentId }, service.clock());
  agentChanged(service, agentId);
  return { id: agentId, key };
}

export function revokeAgent(service: Service, by: string, agentId: string): void {
  if (getAgent(service.db, agentId).revokedAt !== null) return;
  const now = service.clock();
  updateAgent(service.db, agentId, { revokedAt: now });
  service.log.append({ type: "agent_revoked", by, agentId }, now);
  for (const request of openRequests(service.db, agentId)) closeRequest(service, request, "revoked", now);
  agentChanged(service, agentId);
}

export function freeze(service: Service, by: string, agentId: string | null): void {
  if (agentId !== null) getAgent(service.db, agentId);
  if (hasFreeze(service.db, agentId)) return;
  insertFreeze(service.db, agentId);
  service.log.append({ type: "freeze", by, agentId }, service.clock());
  agentChanged(service, agentId);
  if (agentId === null) service.events.changed("people");
}

/** Has the agent's waiting calls judged again. `null` is all agents. */
export function agentChanged(service: Service, agentId: string | null): void {
  forgetAgentState(service, agentId);
  wakeAgent(service, agentId);
}
