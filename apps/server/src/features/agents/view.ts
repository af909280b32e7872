import { isoTime } from "@sayso/protocol";
import type { Agent } from "@sayso/protocol/api";
import { actorNamed } from "../../core/access/actors.ts";
import { FIRST_RELEASE_LANGUAGES } from "../../core/access/languages.ts";
import type { Core } from "../../core/core.ts";
import { isoTimeOrNull } from "../../http/times.ts";
import type { AgentSummary } from "../../stores/agents.ts";

export function agentView(core: Core, agent: AgentSummary): Agent {
  const { id, name, labels, frozen, pendingRequests, clientVersion, contained, newestVersion, mandate } = agent;
  return {
    ...{ id, name, labels, frozen, pendingRequests, clientVersion, contained, newestVersion },
    createdAt: isoTime(agent.createdAt),
    lastCallAt: isoTimeOrNull(agent.lastCallAt),
    revokedAt: isoTimeOrNull(agent.revokedAt),
    needsKey: agent.keyHash === null,
    keyGivenTo: agent.keyGivenTo === null ? null : actorNamed(core, agent.keyGivenTo),
    // The first release did not note them.
    languages: agent.languages ?? (agent.lastCallAt === null ? null : FIRST_RELEASE_LANGUAGES),
    mandate: mandate && {
      name: mandate.name,
      digest: mandate.digest,
      version: mandate.version,
      expiresAt: mandate.expiresAt && isoTime(Date.parse(mandate.expiresAt)),
      revoked: mandate.revokedAt !== null,
    },
  };
}
