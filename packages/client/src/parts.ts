import { type AgentKey, parseAgentKey } from "@sayso/protocol";
import { Signed } from "./checks/signed.ts";
import { Memory } from "./memory/memory.ts";
import { Outcomes } from "./service/outcomes.ts";
import { Service } from "./service/service.ts";
import type { Settings } from "./settings.ts";

/** What all of one gate's calls share. */
export interface Parts {
  key: AgentKey;
  service: Service;
  memory: Memory;
  signed: Signed;
  outcomes: Outcomes;
  /** The process asks once, so nothing in it is warm. */
  oneShot: boolean;
}

export function assembleParts(settings: Settings, transport: "stream" | "poll"): Parts {
  const key = parseAgentKey(settings.key);
  const service = new Service(settings.url.replace(/\/+$/, ""), settings.key.trim(), transport);
  const memory = new Memory(settings.stateFolder, key);
  return {
    key,
    service,
    memory,
    signed: new Signed(key, service, memory),
    outcomes: new Outcomes(service),
    oneShot: transport === "poll",
  };
}
