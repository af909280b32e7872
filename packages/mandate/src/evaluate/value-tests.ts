import { canonicalJson, compareNumbers, isJsonNumber, isJsonObject, type Json, toDecimal } from "@sayso/protocol";
import { hostTest, REGISTRIES } from "../match/host.ts";
import { patternTest } from "../match/pattern.ts";
import type { Condition } from "../types.ts";
import type { Stance } from "./stance.ts";
import type { Subject } from "./subject.ts";
import { type Truth, UNKNOWN } from "./truth.ts";

type ValueTest = (value: Json, subject: Subject) => Truth;

export function valueTest(condition: Condition, { allowing, language }: Stance): ValueTest {
  const { equals, oneOf, min, max, moreThan, lessThan, host, matches } = condition;
  if (host) {
    const named = hostTest(
      host.filter((listed) => language === 1 || listed !== REGISTRIES),
      allowing,
    );
    return (value, subject) => {
      if (typeof value !== "string" || !subject.budget.spend(8 * host.length)) return UNKNOWN;
      const { machine, budget } = subject;
      const truth = named(subject.host(value));
      if (truth === true || language === 1 || !host.includes(REGISTRIES)) return truth;
      const { registries } = machine.context;
      const isKnown = registries && budget.spend(1024 * registries.length);
      return isKnown ? hostTest(registries, allowing)(subject.host(value)) : UNKNOWN;
    };
  }
  if (matches !== undefined) {
    const test = patternTest(matches, allowing);
    return (value, { budget }) => (typeof value === "string" ? test(value, budget) : UNKNOWN);
  }
  if (equals !== undefined || oneOf) return memberTest(oneOf ?? [equals as Json]);
  return (value, { budget }) => {
    if (!isJsonNumber(value) || (typeof value !== "number" && !budget.spend(8 * value.text.length))) return UNKNOWN;
    return (
      (min === undefined || compareNumbers(value, min) >= 0) &&
      (max === undefined || compareNumbers(value, max) <= 0) &&
      (moreThan === undefined || compareNumbers(value, moreThan) > 0) &&
      (lessThan === undefined || compareNumbers(value, lessThan) < 0)
    );
  };
}

function memberTest(options: Json[]): ValueTest {
  const texts = new Set(options.filter((option) => typeof option === "string"));
  const others = new Set(options.filter((option) => typeof option !== "string").map(identity));
  const types = new Set(options.filter((option) => option !== null).map(typeOf));
  return (value, { budget }) => {
    if (typeof value === "string") {
      if (texts.has(value)) return true;
    } else if (others.size > 0) {
      if (budget.exhausted) return UNKNOWN;
      const text = identity(value);
      budget.charge(32 * text.length);
      if (others.has(text)) return true;
    }
    // A server may well read "true" as true.
    return types.size > 0 && !types.has(typeOf(value)) && UNKNOWN;
  };
}

function typeOf(value: Json): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "list";
  return isJsonNumber(value) ? "number" : typeof value;
}

/** The same text for the same JSON value, however its keys are ordered or its numbers written. */
function identity(value: Json): string {
  if (isJsonNumber(value)) return Object.values(toDecimal(value)).join("_");
  if (Array.isArray(value)) return `[${value.map(identity)}]`;
  if (!isJsonObject(value)) return canonicalJson(value);
  const members = Object.entries(value).map(([key, member]) => canonicalJson(key) + identity(member));
  return `{${members.sort()}}`;
}
