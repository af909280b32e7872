import { tidyMandate } from "@sayso/mandate";
import { canonicalJson, type JsonObject, SaysoError } from "@sayso/protocol";
import { forgetAgentState } from "../access/agent-state.ts";
import { getVisibleAgent, requireAdmin } from "../access/rights.ts";
import { reviewOpenRequests } from "../requests/review.ts";
import type { Planner } from "./plan.ts";

export function mandateConflict(): SaysoError {
  return new SaysoError(
    "mandate_conflict",
    "Another version of this mandate was signed in the meantime. Review it first.",
  );
}

export const planMandate: Planner<"mandate"> = (core, person, { agentId, baseVersion, mandate: typed }, now) => {
  const { stores } = core;
  requireAdmin(person.grant);
  const { name: agentName } = stores.agents.getUnrevoked(agentId);
  const mandate = tidyMandate(typed) as unknown as JsonObject;
  const version = stores.mandates.newestVersion(agentId) + 1;
  // After a recovery no version is current, although the count goes on.
  const current = getVisibleAgent(core, person.grant, agentId).mandate?.version ?? 0;
  if (baseVersion !== undefined && baseVersion !== current && baseVersion !== version - 1) throw mandateConflict();
  return {
    content: { agentId, agentName, version, mandate },
    carryOut({ index, hash }) {
      const document = canonicalJson(mandate);
      const row = { index, agentId, version, hash, document, signedAt: now, signedBy: person.id, revokedAt: null };
      stores.mandates.insert(row);
      forgetAgentState(core, agentId);
      return () => reviewOpenRequests(core, row);
    },
  };
};
