import { decidesFor, type Grant, SaysoError } from "@sayso/protocol";
import { noSuchAgent } from "../../stores/agents.ts";
import type { Core } from "../core.ts";
import { type AgentState, agentState } from "./agent-state.ts";

/** The agents whose calls a person may see, or `undefined` for all. An approver sees only their own. */
export function visibleAgentIds({ role, agentIds }: Grant): string[] | undefined {
  return role === "approver" ? agentIds : undefined;
}

export function maySee(grant: Grant, agentId: string): boolean {
  return visibleAgentIds(grant)?.includes(agentId) ?? true;
}

/** An agent that this person may not see is reported as missing. */
export function getVisibleAgent(core: Core, grant: Grant, agentId: string): AgentState {
  const agent = maySee(grant, agentId) ? agentState(core, agentId) : undefined;
  if (!agent) throw noSuchAgent();
  return agent;
}

/** `null` is all agents, for which only an admin decides. */
export function requireDecider(grant: Grant, agentId: string | null): void {
  if (agentId === null ? grant.role === "admin" : decidesFor(grant, agentId)) return;
  throw new SaysoError("forbidden", agentId ? "You do not decide for this agent." : "Only an admin can do this.");
}

export function requireAdmin(grant: Grant): void {
  requireDecider(grant, null);
}
