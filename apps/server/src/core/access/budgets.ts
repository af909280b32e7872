import { amountLeft, type Ledger, limitsOf, type Mandate } from "@sayso/mandate";
import type { Budget } from "@sayso/protocol/api";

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
