import { isoTime } from "@sayso/protocol";
import type { Agent } from "@sayso/protocol/api";
import type { AgentState } from "../../core/access/agent-state.ts";
import { isoTimeOrNull } from "../../http/times.ts";
import type { Service } from "../../service.ts";

export function agentView({ stores }: Service, { id, name, mandate, ...agent }: AgentState): Agent {
  const document = mandate?.compiled.mandate;
  return {
    id,
    name,
    createdAt: isoTime(agent.createdAt),
    lastCallAt: isoTimeOrNull(stores.decisions.newestTime(id)),
    revokedAt: isoTimeOrNull(agent.revokedAt),
    frozen: stores.agents.hasFreeze(id),
    needsKey: agent.keyHash === null,
    pendingRequests: stores.requests.countPending(id),
    mandate: mandate
      ? {
          name: document?.name ?? "",
          version: mandate.version,
          expiresAt: document?.expiresAt ? isoTime(Date.parse(document.expiresAt)) : null,
          revoked: mandate.revokedAt !== null,
        }
      : null,
  };
}
