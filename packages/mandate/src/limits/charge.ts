import { isJsonNumber } from "@sayso/protocol";
import type { Selected } from "../evaluate/select.ts";
import { durationMs } from "../schema/time.ts";
import type { Charge, Limit, Mandate } from "../types.ts";
import { fromUnits, storedUnits, toUnits } from "./amount.ts";
import type { Ledger } from "./ledger.ts";

export interface RuleLimit {
  ruleId: string;
  per: string;
  windowMs: number;
  calls?: number;
  sum?: { arg: string; max: string };
}

/** What one call asks of one rule's limit, as plain data. */
export interface Use {
  ruleId: string;
  per: string;
  calls: number | undefined;
  /** `units` is the call's amount, if it has one that can be counted. */
  sum: { arg: string; max: string; units: bigint | undefined } | undefined;
  /** Infinite for a command in a loop. */
  times: number;
}

export function limitsOf(mandate: Mandate): RuleLimit[] {
  return mandate.rules.flatMap(({ id, limit }) => {
    if (!limit) return [];
    const { sum, ...counted } = limit;
    const summed = sum && { sum: { arg: sum.arg, max: fromUnits(storedUnits(sum.max)) } };
    return { ruleId: id, windowMs: durationMs(limit.per), ...counted, ...summed };
  });
}

export function useOfLimit(ruleId: string, { per, calls, sum }: Limit, times: number, amounts: Selected[]): Use {
  return { ruleId, per, calls, sum: sum && { arg: sum.arg, max: String(sum.max), units: total(amounts) }, times };
}

/** The charges for a use, or the end of a sentence that says why it does not fit. */
export function charge({ ruleId, per, calls, sum, times }: Use, now: number, ledger?: Ledger): Charge[] | string {
  if (!Number.isFinite(times)) return "has a limit, and cannot count how often this command would run";
  const used = ledger?.used(ruleId, now - durationMs(per)) ?? { calls: 0, sum: "0" };
  if (calls !== undefined && used.calls + times > calls) {
    return `allows ${calls} ${calls === 1 ? "call" : "calls"} per ${per}, and this would go over that limit`;
  }
  let amount: string | null = null;
  if (sum) {
    const { units } = sum;
    if (units === undefined) return `has a limit on ${sum.arg}, which is missing, negative or not a plain number`;
    if (storedUnits(used.sum) + units > storedUnits(sum.max)) {
      return `allows a total ${sum.arg} of ${sum.max} per ${per}, and this would go over that limit`;
    }
    amount = fromUnits(units);
  }
  return Array.from({ length: times }, () => ({ ruleId, amount })).fill({ ruleId, amount: null }, 1);
}

function total(amounts: Selected[]): bigint | undefined {
  let sum = 0n;
  for (const amount of amounts) {
    const units = isJsonNumber(amount) ? toUnits(amount) : undefined;
    if (units === undefined) return undefined;
    sum += units;
  }
  return amounts.length > 0 ? sum : undefined;
}
