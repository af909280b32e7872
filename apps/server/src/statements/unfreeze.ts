import { SaysoError } from "@sayso/protocol";
import { requireDecider } from "../agents/rights.ts";
import { forgetAgentState } from "../agents/state.ts";
import { deleteFreeze, hasFreeze } from "../agents/store.ts";
import type { Planner } from "./plan.ts";

export const planUnfreeze: Planner<"unfreeze"> = (service, person, { agentId = null }) => {
  requireDecider(person.grant, agentId);
  if (!hasFreeze(service.db, agentId)) {
    throw new SaysoError(
      "conflict",
      agentId ? "This agent has no freeze of its own." : "There is no freeze on all agents.",
    );
  }
  return {
    content: { agentId },
    carryOut() {
      deleteFreeze(service.db, agentId);
      forgetAgentState(service, agentId);
      service.events.changed("people");
    },
  };
};
