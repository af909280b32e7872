import type { Mandate, Rule } from "@sayso/mandate";
import { allowsEverything, contentOf, freeRuleId, joinSandboxes } from "@sayso/mandate/diff";
import { TEMPLATES } from "@sayso/mandate/templates";
import { given } from "./typed-values.ts";

/** Adds the rules that the mandate lacks, each under a name that is free. */
function withRules(mandate: Mandate, added: Rule[]): Mandate {
  const rules = [...mandate.rules];
  const present = new Set(rules.map(contentOf));
  for (const rule of added) if (!present.has(contentOf(rule))) rules.push({ ...rule, id: freeRuleId(rule.id, rules) });
  return { ...mandate, rules };
}

function joined<Item>(own: Item[] = [], added: Item[] = []): Item[] | undefined {
  return own.length + added.length > 0 ? [...new Set([...own, ...added])] : undefined;
}

/** The mandate with a template's rules and what they need, beside the rules in `kept`. */
export function withTemplate(mandate: Mandate, template: Mandate, kept: Rule[]): Mandate {
  const own = kept.length > 0 ? mandate : { safeVariables: undefined, sandbox: undefined };
  const start = given({
    ...mandate,
    name: TEMPLATES.some(({ title }) => title === mandate.name) ? template.name : mandate.name,
    language: template.language ?? mandate.language,
    safeVariables: joined(own.safeVariables, template.safeVariables),
    sandbox: joinSandboxes(own.sandbox, template.sandbox),
    rules: kept,
  });
  return withRules(start, template.rules);
}

/** The mandate with suggested rules and sandbox lists, and without a rule that would make them mean nothing. */
export function withAdditions(mandate: Mandate, additions: Mandate[]): Mandate {
  const sandbox = joinSandboxes(mandate.sandbox, ...additions.map((addition) => addition.sandbox));
  const kept = given({ ...mandate, sandbox, rules: mandate.rules.filter((rule) => !allowsEverything(rule)) });
  return withRules(
    kept,
    additions.flatMap(({ rules }) => rules),
  );
}
