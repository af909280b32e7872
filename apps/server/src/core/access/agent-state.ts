import {
  type CompiledMandate,
  compileMandate,
  evaluate,
  Ledger,
  limitsOf,
  type Mandate,
  readMandate,
  type Verdict,
} from "@sayso/mandate";
import { type Call, parseJson } from "@sayso/protocol";
import type { AgentRow } from "../../stores/agents.ts";
import type { MandateRow } from "../../stores/mandates.ts";
import { type Core, databaseCache } from "../core.ts";

/** All that a decision needs to know about an agent, kept in memory between its calls. */
export interface AgentState extends AgentRow {
  /** By its own freeze, or by the one on all agents. */
  frozen: boolean;
  mandate: (MandateRow & { compiled: CompiledMandate }) | undefined;
  ledger: Ledger;
  /** Under a clock that has stepped back past this, the ledger lacks charges that count again. */
  wholeFrom: number;
}

/** Charges that have just left a window are loaded too, since a clock that steps back brings them in again. */
const CLOCK_MARGIN_MS = 24 * 3600 * 1000;

const states = databaseCache<AgentState>();

export function agentState(core: Core, id: string): AgentState | undefined {
  const state = states(core).get(id);
  return state && core.clock() >= state.wholeFrom ? state : loadState(core, id);
}

function loadState(core: Core, id: string): AgentState | undefined {
  const { stores } = core;
  const agent = stores.agents.find(id);
  if (!agent) return undefined;
  const row = stores.mandates.current(id);
  const mandate = row && { ...row, compiled: compileMandate(readMandate(parseJson(row.document))) };
  const frozen = stores.agents.hasFreeze(id) || stores.agents.hasFreeze(null);
  const ledger = loadLedger(core, id, mandate?.compiled.mandate);
  const state = { ...agent, frozen, mandate, ledger, wholeFrom: core.clock() - CLOCK_MARGIN_MS };
  states(core).set(id, state);
  return state;
}

/** After any change to an agent, its mandate or a freeze. `null` is all agents. */
export function forgetAgentState(core: Core, id: string | null): void {
  if (id === null) states(core).clear();
  else states(core).delete(id);
  core.events.changed("agents");
}

export function verdictOn({ mandate, ledger }: AgentState, call: Call, now: number): Verdict {
  return evaluate(mandate?.compiled ?? null, call, { now, revoked: mandate && mandate.revokedAt !== null, ledger });
}

export function loadLedger({ stores, clock }: Core, agentId: string, mandate: Mandate | undefined): Ledger {
  const ledger = new Ledger();
  for (const { ruleId, windowMs } of mandate ? limitsOf(mandate) : []) {
    for (const { time, amount } of stores.mandates.chargesSince(
      agentId,
      ruleId,
      clock() - windowMs - CLOCK_MARGIN_MS,
    )) {
      ledger.record(ruleId, time, amount);
    }
  }
  return ledger;
}
