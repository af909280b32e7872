import { hasExpired } from "../explain/time.ts";
import type { Mandate, Rule } from "../types.ts";
import { mayOverlap } from "./covers.ts";

/** A limit that is counted apart from one that is in force for the same tool. */
export interface SeparateLimit {
  rule: Rule;
  other: Rule;
  /** `extra`: the other stays, so both budgets can be spent. `reset`: this takes its place, but not its count. */
  kind: "extra" | "reset";
}

/** A count is kept under its rule's name, and holds amounts only of the argument that the limit summed. */
export function separateLimits(before: Mandate | null, after: Mandate, now: number): SeparateLimit[] {
  const limited = (mandate: Mandate | null): Map<string, Rule> =>
    new Map(mandate?.rules.filter((rule) => rule.limit && !hasExpired(rule, now)).map((rule) => [rule.id, rule]));
  const [old, next] = [limited(before), limited(after)];
  return [...next.values()].flatMap((rule): SeparateLimit[] => {
    const own = old.get(rule.id);
    if (own) return rule.limit?.sum && !own.limit?.sum ? [{ rule, other: own, kind: "reset" }] : [];
    const overlapping = [...old.values()].filter((other) => mayOverlap(rule, other));
    const other = overlapping.find(({ id }) => !next.has(id)) ?? overlapping[0];
    return other ? [{ rule, other, kind: next.has(other.id) ? "extra" : "reset" }] : [];
  });
}
