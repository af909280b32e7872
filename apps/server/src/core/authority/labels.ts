import { LIMITS, SaysoError, visibleText } from "@sayso/protocol";
import type { AgentRow } from "../../stores/agents.ts";
import { forgetAgentState } from "../access/agent-state.ts";
import type { Core } from "../core.ts";

export function agentsWithLabel({ stores }: Core, label: string): AgentRow[] {
  const agents = stores.agents.withLabel(label);
  if (agents.length === 0) throw new SaysoError("not_found", `No agent has the label "${label}".`);
  return agents;
}

/** From within a write job. A label only groups agents, so this needs no signature. */
export function changeLabel(core: Core, by: string, label: string, add: string[], remove: string[]): void {
  const { agents } = core.stores;
  const added = new Set(add);
  const changes = [...new Set([...add, ...remove])].flatMap((id) => {
    const { name, labels } = agents.getUnrevoked(id);
    if (labels.includes(label) === added.has(id)) return [];
    if (added.has(id) && labels.length >= LIMITS.labelsPerAgent) {
      throw new SaysoError("conflict", `${visibleText(name)} is at the limit of ${LIMITS.labelsPerAgent} labels.`);
    }
    return [{ id, labels: added.has(id) ? [...labels, label].sort() : labels.filter((other) => other !== label) }];
  });
  for (const { id, labels } of changes) {
    agents.setLabels(id, labels);
    forgetAgentState(core, id);
  }
  if (changes.length > 0) core.log.append({ type: "notice", by, event: "label_changed", subject: label }, core.clock());
}
