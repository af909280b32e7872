import { sha256Hex } from "@sayso/protocol";
import { contentOf, freeRuleId } from "../diff/names.ts";
import { TEMPLATES, type Template } from "../templates/index.ts";
import type { Mandate, Rule } from "../types.ts";
import { FIRST_RELEASE } from "./first-release.ts";

export interface TemplateUpdate {
  template: Template;
  /** The template as it is now, with the person's own rules and settings. */
  mandate: Mandate;
  /** The rules that they added or changed, which stay as they are. */
  kept: Rule[];
}

const markOf = (rule: Rule): string => sha256Hex(contentOf(rule)).slice(0, 8);

/** The older template of which most is still in the mandate, if more than half of one is. */
function originOf(marks: Set<string>): { template: Template; ids: Map<string, string | undefined> } | undefined {
  const candidates = TEMPLATES.map((template) => {
    const rules = FIRST_RELEASE[template.id]?.split(/\s+/).map((rule) => rule.split(":")) ?? [];
    const known = rules.flatMap(([, mark]) => mark ?? []);
    const found = known.filter((mark) => marks.has(mark)).length;
    return {
      template,
      ids: new Map(rules.map(([id = "", mark]) => [id, mark])),
      found,
      isLikely: 2 * found > known.length,
    };
  });
  return candidates.filter(({ isLikely }) => isLikely).sort((a, b) => b.found - a.found)[0];
}

/** For a mandate that was made from an older template: the same mandate on today's. */
export function templateUpdateOf(mandate: Mandate): TemplateUpdate | undefined {
  const marks = new Map(mandate.rules.map((rule) => [rule, markOf(rule)]));
  const present = new Set(marks.values());
  const origin = mandate.language === undefined && originOf(present);
  if (!origin) return undefined;
  const { template, ids } = origin;
  const replaced = new Set(ids.values());
  const kept = mandate.rules.filter((rule) => !replaced.has(marks.get(rule)));
  const fresh = template.build(Object.fromEntries(template.fields.map(({ name, example }) => [name, example])));
  // An allow rule that the person filled in, narrowed or removed does not come back as the template has it.
  const isTheirs = ({ id, effect }: Rule): boolean =>
    effect === "allow" && ids.has(id) && !present.has(ids.get(id) ?? "");
  const added: Rule[] = [];
  for (const rule of fresh.rules) {
    if (!isTheirs(rule)) added.push({ ...rule, id: freeRuleId(rule.id, [...kept, ...added]) });
  }
  const variables = [...new Set([...(mandate.safeVariables ?? []), ...(fresh.safeVariables ?? [])])];
  const settings = { ...fresh, ...mandate, ...(variables.length > 0 && { safeVariables: variables }) };
  return { template, kept, mandate: { ...settings, rules: [...added, ...kept] } };
}
