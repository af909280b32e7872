import { canonicalJson, compareNumbers, isJsonNumber, isJsonObject, type Json, toDecimal } from "@sayso/protocol";
import { hostTest } from "../match/host.ts";
import { patternTest } from "../match/pattern.ts";
import type { Place } from "../paths/places.ts";
import { areasOf, surelyIn, touches } from "../paths/tests.ts";
import { shellTest } from "../shell/patterns.ts";
import { type Condition, EVERY_PATH } from "../types.ts";
import { memo } from "./memo.ts";
import { UNREADABLE } from "./select.ts";
import type { Action, Subject } from "./subject.ts";
import { across, all, any, type Truth, UNKNOWN } from "./truth.ts";

export type ActionTest = (action: Action) => Truth;
type ValueTest = (value: Json, subject: Subject) => Truth;

export function conditionTest(condition: Condition, allowing: boolean): ActionTest {
  if (condition.shell) return commandTest(condition.arg, condition.shell, allowing);
  if (isAboutPaths(condition)) return pathTest(condition, allowing);
  const test = valueTest(condition, allowing);
  return oncePerCall((subject) => {
    const values = subject.values(condition.arg, condition.equals === undefined);
    if (!subject.budget.spend(32 * values.length)) return UNKNOWN;
    return across(
      allowing,
      values,
      (value) => value !== undefined && (value === UNREADABLE ? UNKNOWN : test(value, subject)),
    );
  });
}

export function isAboutPaths({ arg, within, glob }: Condition): boolean {
  return arg === EVERY_PATH || within !== undefined || glob !== undefined;
}

function oncePerCall(test: (subject: Subject) => Truth): ActionTest {
  return ({ subject, command }) => (command ? memo(subject.answers, test, () => test(subject)) : test(subject));
}

function valueTest(condition: Condition, allowing: boolean): ValueTest {
  const { equals, oneOf, min, max, moreThan, lessThan, host, matches } = condition;
  if (host) {
    const test = hostTest(host, allowing);
    return (value, subject) => {
      return typeof value === "string" && subject.budget.spend(8 * host.length) ? test(subject.host(value)) : UNKNOWN;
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

function commandTest(arg: string, patterns: string[], allowing: boolean): ActionTest {
  const test = shellTest(patterns, allowing);
  const wholeLine = oncePerCall(({ commands, budget }) => {
    return across(allowing, commands.get(arg) ?? [], (command) => test(command, budget));
  });
  return (action) => {
    return action.command && action.source?.arg === arg
      ? test(action.command, action.subject.budget)
      : wholeLine(action);
  };
}

function placeTest(condition: Condition, allowing: boolean): (place: Place, subject: Subject) => Truth {
  if (!condition.within && !condition.glob) {
    const test = valueTest(condition, allowing);
    return ({ written, real }, subject) => {
      if (!subject.budget.spend(32)) return UNKNOWN;
      return any(allowing || real === written ? [real] : [written, real], ({ path }) => test(path, subject));
    };
  }
  const areas = areasOf(condition, allowing);
  const cost = areas.reduce((sum, area) => sum + area.cost, 0);
  const inArea = allowing ? surelyIn : touches;
  return (place, { machine, budget }) => {
    if (!budget.spend(32 * areas.length + (cost * place.written.path.length) / 4)) return UNKNOWN;
    return any(areas, (area) => inArea(area, place, machine));
  };
}

function pathTest(condition: Condition, allowing: boolean): ActionTest {
  const { arg } = condition;
  const test = placeTest(condition, allowing);
  const placesTest = (places: (Place | null)[], subject: Subject): Truth => {
    if (!subject.budget.spend(8 * places.length)) return UNKNOWN;
    return across(allowing, allowing ? places.filter(isNamed) : places, (place) =>
      place ? test(place, subject) : UNKNOWN,
    );
  };
  const inArguments = oncePerCall((subject) => {
    if (allowing && arg !== EVERY_PATH && subject.values(arg).includes(undefined)) return false;
    const places = subject.places(arg);
    // Beside a shell line, the other arguments need not name a path.
    if (allowing && arg === EVERY_PATH && subject.commands.size > 0 && !places.some(isNamed)) return true;
    return placesTest(places, subject);
  });
  return (action) => {
    const { subject, command } = action;
    if (arg !== EVERY_PATH || !command) return inArguments(action);
    const both = [inArguments(action), placesTest(subject.commandPlaces(command), subject)];
    return (allowing ? all : any)(both, (truth) => truth);
  };
}

function isNamed(place: Place | null): boolean {
  return !place?.mention.guess;
}
