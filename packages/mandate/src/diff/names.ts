import { canonicalJson } from "@sayso/protocol";
import type { Rule } from "../types.ts";
import { sameJson } from "./same.ts";

const LONGEST_STEM = 94;

/** `wanted`, or `wanted-2` and so on where a rule has it. */
export function freeRuleId(wanted: string, rules: readonly { id?: unknown }[]): string {
  const taken = new Set(rules.map(({ id }) => id));
  let id = wanted;
  for (let count = 2; taken.has(id); count++) id = `${wanted.slice(0, LONGEST_STEM)}-${count}`;
  return id;
}

/** The same text for rules that differ in name alone. */
export function contentOf(rule: Rule): string {
  return canonicalJson({ ...rule, id: "" });
}

/** Rules for the same tools and effect that differ in one field beside their names. */
export function nearlySame(a: Rule, b: Rule): boolean {
  if (a.effect !== b.effect || !sameJson(a.tool, b.tool) || !sameJson(a.action, b.action)) return false;
  const fields = Object.keys({ ...a, ...b }) as (keyof Rule)[];
  return fields.filter((field) => field !== "id" && !sameJson(a[field], b[field])).length <= 1;
}

/**
 * What each rule of `before` has become in `after`, by its old name. A rule that kept its name is itself. One whose
 * name is gone was renamed if a rule with a new name says the same, or else if `isAlike` accepts one.
 */
export function successors(
  before: Rule[],
  after: Rule[],
  isAlike: (a: Rule, b: Rule) => boolean = () => false,
): Map<string, Rule> {
  const oldIds = new Set(before.map(({ id }) => id));
  const found = new Map(after.filter(({ id }) => oldIds.has(id)).map((rule) => [rule.id, rule]));
  const unclaimed = new Map(after.filter(({ id }) => !oldIds.has(id)).map((rule) => [contentOf(rule), rule]));
  const claim = (find: (rule: Rule) => Rule | undefined): void => {
    for (const rule of before) {
      const renamed = found.has(rule.id) ? undefined : find(rule);
      if (!renamed) continue;
      found.set(rule.id, renamed);
      unclaimed.delete(contentOf(renamed));
    }
  };
  claim((rule) => unclaimed.get(contentOf(rule)));
  claim((rule) => [...unclaimed.values()].find((other) => isAlike(rule, other)));
  return found;
}
