import type { Mandate, Rule } from "@sayso/mandate";
import { freeRuleId } from "@sayso/mandate/diff";
import { sameJson } from "../../signing/index.ts";

/** Adds the rules that the mandate lacks, each under a name that is free. */
export function withRules(mandate: Mandate, added: Rule[]): Mandate {
  const rules = [...mandate.rules];
  for (const rule of added) {
    const isThere = rules.some((other) => sameJson({ ...other, id: "" }, { ...rule, id: "" }));
    if (!isThere) rules.push({ ...rule, id: freeRuleId(rule.id, rules) });
  }
  return { ...mandate, rules };
}
