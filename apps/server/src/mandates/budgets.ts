import { amountLeft, Ledger, limitsOf, type Mandate } from "@sayso/mandate";
import type { Budget } from "@sayso/protocol/api";
import type { Service } from "../service.ts";
import { chargesSince } from "./store.ts";

/** Charges that have just left a window are loaded too, since a clock that steps back brings them in again. */
export const CLOCK_MARGIN_MS = 24 * 3600 * 1000;

export function loadLedger({ db, clock }: Service, agentId: string, mandate: Mandate | undefined): Ledger {
  const ledger = new Ledger();
  for (const { ruleId, windowMs } of mandate ? limitsOf(mandate) : []) {
    for (const { time, amount } of chargesSince(db, agentId, ruleId, clock() - windowMs - CLOCK_MARGIN_MS)) {
      ledger.record(ruleId, time, amount);
    }
  }
  return ledger;
}

export function budgetsOf(mandate: Mandate, ledger: Ledger, now: number): Budget[] {
  return limitsOf(mandate).map(({ ruleId, per, windowMs, calls, sum }) => {
    const used = ledger.used(ruleId, now - windowMs);
    return {
      ruleId,
      per,
      calls: calls === undefined ? undefined : { used: used.calls, max: calls },
      sum: sum && { arg: sum.arg, max: sum.max, used: used.sum, left: amountLeft(sum.max, used.sum) },
    };
  });
}
