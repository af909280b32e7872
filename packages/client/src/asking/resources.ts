import { type AgentKey, parseAgentKey } from "@sayso/protocol";
import { Memory } from "../memory/memory.ts";
import { Runs } from "../runs/runs.ts";
import { Outcomes } from "../service/outcomes.ts";
import { Service, type Transport } from "../service/service.ts";
import type { Settings } from "../settings.ts";
import { Signatures } from "./signatures.ts";

/** What all of one gate's calls share. */
export interface GateResources {
  key: AgentKey;
  service: Service;
  memory: Memory;
  signatures: Signatures;
  outcomes: Outcomes;
  runs: Runs;
}

export function openResources(settings: Settings, transport: Transport): GateResources {
  const key = parseAgentKey(settings.key);
  const service = new Service(settings.url.replace(/\/+$/, ""), settings.key.trim(), transport);
  const memory = new Memory(settings.stateFolder, key);
  const signatures = new Signatures(key, service, memory);
  return { key, service, memory, signatures, outcomes: new Outcomes(service), runs: new Runs(service, key.agentId) };
}
