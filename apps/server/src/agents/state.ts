import { type CompiledMandate, compileMandate, evaluate, type Ledger, type Verdict } from "@sayso/mandate";
import type { Call } from "@sayso/protocol";
import { CLOCK_MARGIN_MS, loadLedger } from "../mandates/budgets.ts";
import { currentMandate, mandateOf } from "../mandates/store.ts";
import type { MandateRow } from "../mandates/tables.ts";
import { databaseCache, type Service } from "../service.ts";
import { findAgent, hasFreeze } from "./store.ts";
import type { AgentRow } from "./tables.ts";

/** All that a decision needs to know about an agent, kept in memory between its calls. */
export interface AgentState extends AgentRow {
  /** By its own freeze, or by the one on all agents. */
  frozen: boolean;
  mandate: (MandateRow & { compiled: CompiledMandate }) | undefined;
  ledger: Ledger;
  /** Under a clock that has stepped back past this, the ledger lacks charges that count again. */
  wholeFrom: number;
}

const states = databaseCache<AgentState>();

export function agentState(service: Service, id: string): AgentState | undefined {
  const state = states(service).get(id);
  return state && service.clock() >= state.wholeFrom ? state : loadState(service, id);
}

function loadState(service: Service, id: string): AgentState | undefined {
  const { db } = service;
  const agent = findAgent(db, id);
  if (!agent) return undefined;
  const row = currentMandate(db, id);
  const mandate = row && { ...row, compiled: compileMandate(mandateOf(row)) };
  const frozen = hasFreeze(db, id) || hasFreeze(db, null);
  const ledger = loadLedger(service, id, mandate?.compiled.mandate);
  const state = { ...agent, frozen, mandate, ledger, wholeFrom: service.clock() - CLOCK_MARGIN_MS };
  states(service).set(id, state);
  return state;
}

/** After any change to an agent, its mandate or a freeze. `null` is all agents. */
export function forgetAgentState(service: Service, id: string | null): void {
  if (id === null) states(service).clear();
  else states(service).delete(id);
  service.events.changed("agents");
}

export function verdictOn({ mandate, ledger }: AgentState, call: Call, now: number): Verdict {
  return evaluate(mandate?.compiled ?? null, call, { now, revoked: mandate && mandate.revokedAt !== null, ledger });
}
