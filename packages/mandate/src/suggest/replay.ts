import type { Call } from "@sayso/protocol";
import { type CompiledMandate, compileMandate } from "../evaluate/compile.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { hasExpired } from "../explain/time.ts";
import { Ledger } from "../limits/ledger.ts";
import type { Effect, Mandate } from "../types.ts";
import type { Standing } from "./scope.ts";

/** Judges past calls, oldest first, as if a mandate had stood all along as it stands now, in every run. Its limits start unused. */
export class Replay {
  readonly #compiled: CompiledMandate | null;
  readonly #lapsed: boolean;
  readonly #limited: ReadonlySet<string>;
  readonly #ledger = new Ledger();

  constructor(mandate: Mandate | null, { now, revoked = false }: Standing) {
    const rules = mandate?.rules.filter((rule) => !hasExpired(rule, now)).map(({ run: _, ...rule }) => rule) ?? [];
    this.#compiled = mandate && compileMandate({ ...mandate, rules });
    this.#lapsed = revoked || hasExpired(mandate ?? {}, now);
    this.#limited = new Set(rules.filter(({ limit }) => limit).map(({ id }) => id));
  }

  decide(call: Call, time: number): { decision: Effect; overLimit: boolean } {
    const { decision, rules, charges } = evaluate(this.#compiled, call, {
      now: time,
      revoked: this.#lapsed,
      ledger: this.#ledger,
    });
    for (const { ruleId, amount } of charges) this.#ledger.record(ruleId, time, amount);
    return { decision, overLimit: decision === "hold" && rules.some((id) => this.#limited.has(id)) };
  }
}
