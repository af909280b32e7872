import { isoTime } from "@sayso/protocol";
import type { Agent } from "@sayso/protocol/api";
import { FIRST_RELEASE_LANGUAGES } from "../../core/access/languages.ts";
import { isoTimeOrNull } from "../../http/times.ts";
import type { AgentSummary } from "../../stores/agents.ts";

export function agentView({ id, name, frozen, pendingRequests, mandate, ...agent }: AgentSummary): Agent {
  return {
    ...{ id, name, frozen, pendingRequests },
    createdAt: isoTime(agent.createdAt),
    lastCallAt: isoTimeOrNull(agent.lastCallAt),
    revokedAt: isoTimeOrNull(agent.revokedAt),
    needsKey: agent.keyHash === null,
    // The first release did not note them.
    languages: agent.languages ?? (agent.lastCallAt === null ? null : FIRST_RELEASE_LANGUAGES),
    mandate: mandate && {
      name: mandate.name,
      version: mandate.version,
      expiresAt: mandate.expiresAt && isoTime(Date.parse(mandate.expiresAt)),
      revoked: mandate.revokedAt !== null,
    },
  };
}
