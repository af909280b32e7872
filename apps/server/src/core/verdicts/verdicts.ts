import { evaluate, type Verdict } from "@sayso/mandate";
import type { Call } from "@sayso/protocol";
import type { AgentState } from "../access/agent-state.ts";
import { ledgerOf } from "../access/ledgers.ts";
import type { Core } from "../core.ts";

export function verdictOn(core: Core, agent: AgentState, call: Call, now: number): Verdict {
  const { mandate } = agent;
  const revoked = mandate && mandate.revokedAt !== null;
  return evaluate(mandate?.compiled ?? null, call, { now, revoked, ledger: ledgerOf(core, agent, now) });
}
