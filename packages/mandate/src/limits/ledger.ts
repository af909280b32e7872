import { fromUnits, storedUnits } from "./amount.ts";

/** Charges in order of time. `totals[i]` is the sum of all charges before the i-th, so there is one total more. */
interface Account {
  times: number[];
  totals: bigint[];
}

/** One agent's charges, by rule id. */
export class Ledger {
  readonly #accounts = new Map<string, Account>();

  record(ruleId: string, time: number, amount: string | null): void {
    const units = amount === null ? 0n : storedUnits(amount);
    const account = this.#accounts.get(ruleId) ?? { times: [], totals: [0n] };
    this.#accounts.set(ruleId, account);
    const { times, totals } = account;
    // This is the end, unless the clock has stepped back.
    const place = firstAfter(times, time);
    times.splice(place, 0, time);
    for (let at = times.length; at > place; at--) totals[at] = (totals[at - 1] as bigint) + units;
  }

  /** The charges with a time later than `since`. */
  used(ruleId: string, since: number): { calls: number; sum: string } {
    const { times, totals } = this.#accounts.get(ruleId) ?? { times: [], totals: [0n] };
    const first = firstAfter(times, since);
    return { calls: times.length - first, sum: fromUnits((totals.at(-1) as bigint) - (totals[first] as bigint)) };
  }

  forgetBefore(time: number): void {
    for (const [ruleId, { times, totals }] of this.#accounts) {
      const kept = times.findIndex((charged) => charged >= time);
      if (kept === -1) this.#accounts.delete(ruleId);
      times.splice(0, kept);
      totals.splice(0, kept);
    }
  }
}

function firstAfter(times: number[], time: number): number {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((times[middle] as number) > time) high = middle;
    else low = middle + 1;
  }
  return low;
}
