// A process that asks once spends milliseconds on its first evaluation. It can do that while the service is deciding.
import { type CompiledMandate, evaluate, type Verdict } from "@sayso/mandate";
import type { Call } from "@sayso/protocol";

const forecasts = new WeakMap<Call, { compiled: CompiledMandate; now: number; verdict: Verdict }>();

export function forecast(compiled: CompiledMandate, call: Call): void {
  const now = Date.now();
  forecasts.set(call, { compiled, now, verdict: evaluate(compiled, call, { now }) });
}

/** Without a ledger, time matters to a verdict only through these expiries. */
function expiresBetween({ mandate }: CompiledMandate, one: number, other: number): boolean {
  return [mandate, ...mandate.rules].some(({ expiresAt }) => {
    return expiresAt !== undefined && Date.parse(expiresAt) <= one !== Date.parse(expiresAt) <= other;
  });
}

/** What `evaluate` gives, taken from the forecast where that cannot differ. */
export function verdictOn(compiled: CompiledMandate | null, call: Call, now: number, revoked?: boolean): Verdict {
  const made = forecasts.get(call);
  const holds =
    made?.compiled === compiled && !revoked && !Number.isNaN(now) && !expiresBetween(made.compiled, made.now, now);
  return holds ? made.verdict : evaluate(compiled, call, { now, revoked });
}
