import { SaysoError } from "@sayso/protocol";
import { forgetAgentState } from "../access/agent-state.ts";
import { requireDecider } from "../access/rights.ts";
import type { Planner } from "./plan.ts";

export const planUnfreeze: Planner<"unfreeze"> = (core, person, { agentId = null }) => {
  requireDecider(person.grant, agentId);
  if (!core.stores.agents.hasFreeze(agentId)) {
    throw new SaysoError(
      "conflict",
      agentId ? "This agent has no freeze of its own." : "There is no freeze on all agents.",
    );
  }
  return {
    content: { agentId },
    carryOut() {
      core.stores.agents.deleteFreeze(agentId);
      forgetAgentState(core, agentId);
      core.events.changed("people");
    },
  };
};
