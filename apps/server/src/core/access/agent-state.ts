import type { CompiledMandate } from "@sayso/mandate";
import type { AgentRow } from "../../stores/agents.ts";
import type { MandateRow } from "../../stores/mandates.ts";
import { compiledMandate } from "../compiled-mandates.ts";
import { type Core, databaseCache } from "../core.ts";

/** All that a decision needs to know about an agent, kept in memory between its calls. */
export interface AgentState extends AgentRow {
  /** By its own freeze, or by the one on all agents. */
  frozen: boolean;
  mandate: (MandateRow & { compiled: CompiledMandate }) | undefined;
}

const states = databaseCache<AgentState>();

export function agentState(core: Core, id: string): AgentState | undefined {
  return states(core).get(id) ?? loadState(core, id);
}

function loadState(core: Core, id: string): AgentState | undefined {
  const { agents, mandates } = core.stores;
  const agent = agents.find(id);
  if (!agent) return undefined;
  const row = mandates.current(id);
  const mandate = row && { ...row, compiled: compiledMandate(row.document) };
  const state = { ...agent, frozen: agents.hasFreeze(id) || agents.hasFreeze(null), mandate };
  states(core).set(id, state);
  return state;
}

/** After any change to an agent, its mandate or a freeze. `null` is all agents. */
export function forgetAgentState(core: Core, id: string | null): void {
  if (id === null) states(core).clear();
  else states(core).delete(id);
  core.events.changed("agents");
}
