import { canonicalJson, compareNumbers, type Json, type JsonNumber } from "@sayso/protocol";
import { durationMs } from "../schema/time.ts";
import type { Condition, Limit, Rule } from "../types.ts";
import { sameJson } from "./same.ts";

// These answer true only where it is certain. A subfolder does not count as covered, since it may be a link.

const LIST_TESTS = ["oneOf", "within", "glob", "host", "shell", "does"] as const;

export function endOf({ expiresAt }: { expiresAt?: string }): number {
  return expiresAt ? Date.parse(expiresAt) : Number.POSITIVE_INFINITY;
}

export function includesAll(wide: Json[], narrow: Json[]): boolean {
  const known = new Set(wide.map((item) => canonicalJson(item)));
  return narrow.every((item) => known.has(canonicalJson(item)));
}

function namesCover(wide: string | string[] = "*", narrow: string | string[] = "*"): boolean {
  return [wide].flat().includes("*") || includesAll([wide].flat(), [narrow].flat());
}

function boundCovers(wide: JsonNumber | undefined, narrow: JsonNumber | undefined, outward: 1 | -1): boolean {
  return wide === undefined || (narrow !== undefined && compareNumbers(wide, narrow) * outward >= 0);
}

/** Whether `wide` ends no sooner than `narrow` on one side, where a `strict` bound leaves its own number out. */
function sideCovers(wide: Condition, narrow: Condition, outward: 1 | -1): boolean {
  const [loose, strict] = outward === 1 ? (["max", "lessThan"] as const) : (["min", "moreThan"] as const);
  const [own, other] = [wide[loose] ?? wide[strict], narrow[loose] ?? narrow[strict]];
  const dropsEdge = wide[strict] !== undefined && narrow[loose] !== undefined && boundCovers(other, own, outward);
  return boundCovers(own, other, outward) && !dropsEdge;
}

function isRange({ min, max, moreThan, lessThan }: Condition): boolean {
  return (min ?? max ?? moreThan ?? lessThan) !== undefined;
}

function conditionCovers(wide: Condition, narrow: Condition): boolean {
  if (wide.arg !== narrow.arg || !includesAll(narrow.except ?? [], wide.except ?? [])) return false;
  if (isRange(wide)) return sideCovers(wide, narrow, -1) && sideCovers(wide, narrow, 1);
  if (wide.doesNot) return includesAll(narrow.doesNot ?? [], wide.doesNot);
  // A value of a type that `oneOf` does not list is unknown, so listing a new type lifts a doubt.
  if (wide.oneOf && ![...wide.oneOf, ...(narrow.oneOf ?? [])].every((item) => typeof item === "string")) {
    return sameJson(wide, narrow);
  }
  const test = LIST_TESTS.find((name) => wide[name] && narrow[name]);
  return test ? includesAll(wide[test] ?? [], narrow[test] ?? []) : sameJson(wide, narrow);
}

function subjectCovers(wide: Rule, narrow: Rule): boolean {
  if (wide.action || narrow.action) return includesAll([wide.action ?? []].flat(), [narrow.action ?? "*"].flat());
  return namesCover(wide.server, narrow.server) && namesCover(wide.tool, narrow.tool);
}

function placeCovers(wide: Rule, narrow: Rule): boolean {
  return (!wide.contained || narrow.contained === true) && (!narrow.outside || wide.outside === true);
}

/** Whether `wide` matches every call that `narrow` does, for at least as long. */
export function covers(wide: Rule, narrow: Rule): boolean {
  return (
    subjectCovers(wide, narrow) &&
    placeCovers(wide, narrow) &&
    endOf(wide) >= endOf(narrow) &&
    (wide.run === undefined || wide.run === narrow.run) &&
    (wide.when ?? []).every((test) => narrow.when?.some((other) => conditionCovers(test, other)))
  );
}

/** Whether `loose` lets through everything that `tight` does. */
export function limitCovers(loose: Limit | undefined, tight: Limit | undefined): boolean {
  if (!loose || !tight) return !loose;
  const sumCovers = !loose.sum || (loose.sum.arg === tight.sum?.arg && boundCovers(loose.sum.max, tight.sum.max, 1));
  return sumCovers && boundCovers(loose.calls, tight.calls, 1) && durationMs(loose.per) <= durationMs(tight.per);
}

/** False only where the two rules can never name the same tool. */
export function mayOverlap(a: Rule, b: Rule): boolean {
  if (a.action && b.action) return [a.action].flat().some((action) => [b.action].flat().includes(action));
  const tools = new Set([a.tool ?? "*"].flat());
  const others = [b.tool ?? "*"].flat();
  return [...tools, ...others].some((name) => name.includes("*")) || others.some((name) => tools.has(name));
}

export function allowsEverything({ effect, tool, server, contained, when = [], limit, run }: Rule): boolean {
  const isAny = (names: Rule["tool"]): boolean => [names].flat().some((name) => /^\*+$/.test(name ?? ""));
  return effect === "allow" && isAny(tool) && isAny(server ?? "*") && when.length === 0 && !(contained || limit || run);
}
