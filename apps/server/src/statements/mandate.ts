import { tidyMandate } from "@sayso/mandate";
import { canonicalJson, type JsonObject, SaysoError } from "@sayso/protocol";
import { agentChanged } from "../agents/lifecycle.ts";
import { getVisibleAgent, requireAdmin } from "../agents/rights.ts";
import { getUnrevokedAgent } from "../agents/store.ts";
import { insertMandate, newestVersion } from "../mandates/store.ts";
import { reviewOpenRequests } from "../requests/review.ts";
import type { Planner } from "./plan.ts";

export function mandateConflict(): SaysoError {
  return new SaysoError(
    "mandate_conflict",
    "Another version of this mandate was signed in the meantime. Review it first.",
  );
}

export const planMandate: Planner<"mandate"> = (service, person, { agentId, baseVersion, mandate: typed }, now) => {
  const { db } = service;
  requireAdmin(person.grant);
  const { name: agentName } = getUnrevokedAgent(db, agentId);
  const mandate = tidyMandate(typed) as unknown as JsonObject;
  const version = newestVersion(db, agentId) + 1;
  // After a recovery no version is current, although the count goes on.
  const current = getVisibleAgent(service, person.grant, agentId).mandate?.version ?? 0;
  if (baseVersion !== undefined && baseVersion !== current && baseVersion !== version - 1) throw mandateConflict();
  return {
    content: { agentId, agentName, version, mandate },
    carryOut({ index, hash }) {
      const document = canonicalJson(mandate);
      insertMandate(db, {
        index,
        agentId,
        version,
        hash,
        document,
        signedAt: now,
        signedBy: person.id,
        revokedAt: null,
      });
      agentChanged(service, agentId);
      reviewOpenRequests(service, getVisibleAgent(service, person.grant, agentId), now);
    },
  };
};
