import { readMandate } from "../schema/read.ts";
import type { Mandate, Rule } from "../types.ts";
import { join, joinFields, type Side, type Versions } from "./join.ts";
import { contentOf, freeRuleId, nearlySame, successors } from "./names.ts";
import { sameJson } from "./same.ts";

/**
 * A rule or setting in which both sides changed one thing differently. Each side is the outcome of choosing it, and
 * has the other's changes wherever they fit. A rule that is `undefined` is removed.
 */
export type Clash = { key: string; name: string } & (
  | ({ kind: "rule" } & Record<Side, Rule | undefined>)
  | ({ kind: "setting" } & Record<Side, unknown>)
);

export interface Merge {
  mandate: Mandate;
  clashes: Clash[];
}

/** Joins two edits of one mandate, field by field. `choose` settles each clash, by default for the signed side. */
export function mergeMandates(
  base: Mandate | null,
  mine: Mandate,
  theirs: Mandate,
  choose: (key: string) => Side = () => "theirs",
): Merge {
  const clashes: Clash[] = [];
  function settle<Value>(kind: Clash["kind"], name: string, outcomeFor: (winner: Side) => Value): Value {
    const clash = { kind, name, key: `${kind} ${name}`, mine: outcomeFor("mine"), theirs: outcomeFor("theirs") };
    if (sameJson(clash.mine, clash.theirs)) return clash.theirs;
    clashes.push(clash as Clash);
    return clash[choose(clash.key)];
  }

  const names = Object.keys({ ...mine, ...theirs }).filter((name) => name !== "rules") as (keyof Mandate)[];
  const settings = names.flatMap((name) => {
    const versions = { base: base?.[name], mine: mine[name], theirs: theirs[name] };
    const value = settle("setting", name, (winner) => join(name, versions, winner));
    return value === undefined ? [] : [[name, value]];
  });

  const isValid = (rule: Rule): boolean => [mine, theirs].some((side) => isMandate({ ...side, rules: [rule] }));
  const joined = pairRules(base?.rules ?? [], mine.rules, theirs.rules).flatMap((versions) => {
    const name = (versions.base ?? versions.mine ?? versions.theirs)?.id ?? "";
    const rule = settle("rule", name, (winner) => joinRule(versions, winner, isValid));
    return rule ? [{ rule, isSignedName: rule.id === versions.theirs?.id }] : [];
  });
  return { mandate: { ...Object.fromEntries(settings), rules: withDistinctNames(joined) }, clashes };
}

/** Each rule with its other versions. Two new rules are one only if they say the same, whatever their names. */
function pairRules(base: Rule[], mine: Rule[], theirs: Rule[]): Versions<Rule>[] {
  const [inMine, inTheirs] = [successors(base, mine, nearlySame), successors(base, theirs, nearlySame)];
  const old = base.map((rule) => ({ base: rule, mine: inMine.get(rule.id), theirs: inTheirs.get(rule.id) }));
  const [byMine, byTheirs] = [new Map(old.map((each) => [each.mine, each])), new Set(inTheirs.values())];
  const theirNew = theirs.filter((rule) => !byTheirs.has(rule));
  const theirContent = new Set(theirNew.map(contentOf));
  return [
    ...mine
      .filter((rule) => byMine.has(rule) || !theirContent.has(contentOf(rule)))
      .map((rule) => byMine.get(rule) ?? { base: undefined, mine: rule, theirs: undefined }),
    ...old.filter((versions) => !versions.mine),
    ...theirNew.map((rule) => ({ base: undefined, mine: undefined, theirs: rule })),
  ];
}

function joinRule(versions: Versions<Rule>, winner: Side, isValid: (rule: Rule) => boolean): Rule | undefined {
  const { base, mine, theirs } = versions;
  if (sameJson(mine, base)) return theirs;
  if (sameJson(theirs, base)) return mine;
  if (!base || !mine || !theirs) return versions[winner];
  // What one side added must not ride along when the other turns a deny into an allow, or lets it out of the sandbox.
  const grant = ({ effect, contained, outside }: Rule): string => `${effect} ${contained} ${outside}`;
  const meaning = (rule: Rule): string => contentOf({ ...rule, description: "" });
  if (grant(mine) !== grant(theirs) && ![mine, theirs].map(meaning).includes(meaning(base))) return versions[winner];
  const joined = joinFields(versions, winner) as Rule;
  return isValid(joined) ? joined : versions[winner];
}

/** A signed rule keeps its name, since a limit's count is kept under it. */
function withDistinctNames(joined: { rule: Rule; isSignedName: boolean }[]): Rule[] {
  const everyName: { id: string }[] = joined.map(({ rule }) => rule);
  const taken = new Set(joined.filter(({ isSignedName }) => isSignedName).map(({ rule }) => rule.id));
  return joined.map(({ rule, isSignedName }) => {
    if (isSignedName) return rule;
    const id = taken.has(rule.id) ? freeRuleId(rule.id, everyName) : rule.id;
    taken.add(id);
    everyName.push({ id });
    return { ...rule, id };
  });
}

function isMandate(value: unknown): boolean {
  try {
    return Boolean(readMandate(value));
  } catch {
    return false;
  }
}
