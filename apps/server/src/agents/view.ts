import { isoTime } from "@sayso/protocol";
import type { Agent } from "@sayso/protocol/api";
import { newestDecisionTime } from "../decisions/store.ts";
import { isoTimeOrNull } from "../http/times.ts";
import { countPending } from "../requests/store.ts";
import type { Service } from "../service.ts";
import type { AgentState } from "./state.ts";
import { hasFreeze } from "./store.ts";

export function agentView({ db }: Service, { id, name, mandate, ...agent }: AgentState): Agent {
  const document = mandate?.compiled.mandate;
  return {
    id,
    name,
    createdAt: isoTime(agent.createdAt),
    lastCallAt: isoTimeOrNull(newestDecisionTime(db, id)),
    revokedAt: isoTimeOrNull(agent.revokedAt),
    frozen: hasFreeze(db, id),
    needsKey: agent.keyHash === null,
    pendingRequests: countPending(db, id),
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
