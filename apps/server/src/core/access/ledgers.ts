import { type Charge, Ledger, limitsOf, type Mandate } from "@sayso/mandate";
import { type Core, databaseCache } from "../core.ts";
import type { AgentState } from "./agent-state.ts";

/** Charges that have just left a window are kept too, since a clock that steps back brings them in again. */
const CLOCK_MARGIN_MS = 24 * 3600 * 1000;

interface LoadedLedger {
  ledger: Ledger;
  mandateHash: string | undefined;
  longestWindowMs: number;
  /** Under a clock that has stepped back past this, the ledger lacks charges that count again. */
  wholeFrom: number;
}

const ledgers = databaseCache<LoadedLedger>();

/** What the agent has used of its mandate's limits. */
export function ledgerOf(core: Core, agent: AgentState, now: number): Ledger {
  const loaded = ledgers(core).get(agent.id);
  const isGood = loaded && loaded.mandateHash === agent.mandate?.hash && now >= loaded.wholeFrom;
  if (isGood) return loaded.ledger;
  const mandate = agent.mandate?.compiled.mandate;
  const ledger = loadLedger(core, agent.id, mandate, now);
  const longestWindowMs = Math.max(0, ...(mandate ? limitsOf(mandate) : []).map(({ windowMs }) => windowMs));
  const wholeFrom = now - CLOCK_MARGIN_MS;
  ledgers(core).set(agent.id, { ledger, mandateHash: agent.mandate?.hash, longestWindowMs, wholeFrom });
  return ledger;
}

/** A ledger of the caller's own, under any mandate. */
export function loadLedger({ stores }: Core, agentId: string, mandate: Mandate | undefined, now: number): Ledger {
  const ledger = new Ledger();
  for (const { ruleId, windowMs } of mandate ? limitsOf(mandate) : []) {
    const since = now - windowMs - CLOCK_MARGIN_MS;
    for (const { time, amount } of stores.mandates.chargesSince(agentId, ruleId, since))
      ledger.record(ruleId, time, amount);
  }
  return ledger;
}

/** From within a write job. */
export function recordCharges(core: Core, agent: AgentState, charges: Charge[], now: number): void {
  for (const { ruleId, amount } of charges) {
    // Before the row is stored, or loading the ledger would count it twice.
    const ledger = ledgerOf(core, agent, now);
    core.stores.mandates.insertCharge({ agentId: agent.id, ruleId, time: now, amount });
    ledger.record(ruleId, now, amount);
    core.events.changed("agents");
  }
}

/** Frees the memory of charges that have left their windows. */
export function trimLedgers(core: Core): void {
  for (const loaded of ledgers(core).values()) {
    loaded.wholeFrom = Math.max(loaded.wholeFrom, core.clock() - CLOCK_MARGIN_MS);
    loaded.ledger.forgetBefore(loaded.wholeFrom - loaded.longestWindowMs);
  }
}
