// What an agent's client says of itself is remembered for the people who look after it. No decision rests on it.
import type { AgentRow } from "../../stores/agents.ts";
import type { Core } from "../core.ts";
import { agentState } from "./agent-state.ts";

type ClientFacts = Partial<Pick<AgentRow, "languages" | "clientVersion" | "contained">>;

/** Reads a `User-Agent` such as `sayso/0.2.0`. */
export function readClientVersion(userAgent = ""): string | null {
  return /^sayso\/([\w.+-]{1,32})(?: |$)/.exec(userAgent)?.[1] ?? null;
}

/** If they cannot be stored, a later call tries again. */
export function noteClientFacts(core: Core, id: string, facts: ClientFacts): void {
  const names = Object.keys(facts) as (keyof ClientFacts)[];
  const differs = (agent: AgentRow | undefined): agent is AgentRow =>
    agent !== undefined && names.some((name) => String(agent[name]) !== String(facts[name]));
  if (!differs(agentState(core, id))) return;
  const note = (): void => {
    const agent = agentState(core, id);
    if (!differs(agent)) return;
    core.stores.agents.update(id, facts);
    Object.assign(agent, facts);
    core.events.changed("agents");
  };
  core.writer.write(note, id).catch(() => {});
}
