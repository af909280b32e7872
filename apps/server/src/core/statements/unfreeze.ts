import { SaysoError } from "@sayso/protocol";
import { forgetAgentState } from "../access/agent-state.ts";
import { requireDecider } from "../access/rights.ts";
import type { Planner } from "./plan.ts";

export const planUnfreeze: Planner<"unfreeze"> = (core, person, { agentId = null, agentIds }) => {
  const lifted = agentIds ?? [agentId];
  for (const id of lifted) {
    requireDecider(person.grant, id);
    if (core.stores.agents.hasFreeze(id)) continue;
    throw new SaysoError("conflict", id ? "This agent has no freeze of its own." : "There is no freeze on all agents.");
  }
  return {
    content: agentIds && agentIds.length > 1 ? { agentIds } : { agentId: agentIds?.[0] ?? agentId },
    carryOut() {
      for (const id of lifted) {
        core.stores.agents.deleteFreeze(id);
        forgetAgentState(core, id);
      }
      core.events.changed("people");
    },
  };
};
