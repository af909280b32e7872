import { canonicalJson, compareNumbers, isJsonNumber, isJsonObject, type Json, toDecimal } from "@sayso/protocol";
import { hostTest, REGISTRIES } from "../match/host.ts";
import { patternTest } from "../match/pattern.ts";
import type { Place, Spelling } from "../paths/places.ts";
import { areaSieve, areasOf, surelyIn, touches } from "../paths/tests.ts";
import { isPathSelector } from "../schema/language.ts";
import { shellTest } from "../shell/patterns.ts";
import { type Condition, EVERY_PATH, type Language } from "../types.ts";
import { doesNotTest, doesTest, patternsTest } from "./effect-tests.ts";
import { memo } from "./memo.ts";
import { type Selected, UNREADABLE } from "./select.ts";
import type { Action, Subject } from "./subject.ts";
import { across, all, any, not, type Truth, UNKNOWN } from "./truth.ts";

export type ActionTest = (action: Action) => Truth;
type ValueTest = (value: Json, subject: Subject) => Truth;

/** How the rule that holds a condition reads it. */
export interface Stance {
  allowing: boolean;
  /** It is written for the sandbox, which makes what is decided at run time harmless. */
  trustsSandbox: boolean;
  language: Language;
}

export function conditionTest(condition: Condition, stance: Stance): ActionTest {
  const { arg, shell, equals } = condition;
  const { allowing, language } = stance;
  if (shell && language === 1) return commandTest(arg, shell, allowing);
  if (isAboutCommands(condition)) return effectsTest(condition, stance);
  if (isAboutPaths(condition, language)) return pathTest(condition, stance);
  const test = valueTest(condition, stance);
  const valuesTest = (values: Selected[], subject: Subject): Truth => {
    if (!subject.budget.spend(32 * values.length)) return UNKNOWN;
    return across(
      allowing,
      values,
      (value) => value !== undefined && (value === UNREADABLE ? UNKNOWN : test(value, subject)),
    );
  };
  const inArguments = oncePerCall((subject) => valuesTest(subject.values(arg, equals === undefined), subject));
  if (language === 1 || (arg !== "$url" && arg !== "$branches")) return inArguments;
  return (action) => {
    const { effects, subject } = action;
    if (!effects) return inArguments(action);
    const named = (arg === "$url" ? effects.urls : effects.branches).map((text) => text ?? UNREADABLE);
    return valuesTest(effects.unsure && !takesAtFaceValue(stance, action) ? [...named, UNREADABLE] : named, subject);
  };
}

export function isAboutPaths({ arg, within, glob }: Condition, language: Language): boolean {
  return isPathSelector(arg, language) || within !== undefined || glob !== undefined;
}

export function isAboutCommands({ shell, does, doesNot }: Condition): boolean {
  return (shell ?? does ?? doesNot) !== undefined;
}

function takesAtFaceValue({ allowing, trustsSandbox }: Stance, { excused }: Action): boolean {
  return allowing && trustsSandbox && excused === true;
}

function effectsTest({ arg, shell, does, doesNot = [] }: Condition, stance: Stance): ActionTest {
  const { allowing } = stance;
  const test = shell ? patternsTest(shell, allowing) : does ? doesTest(does, allowing) : doesNotTest(doesNot);
  const wholeLine = oncePerCall((subject) => {
    const line = subject.effects.get(subject.argumentOf(arg) ?? "") ?? [];
    return across(allowing, line, (effects) => test(effects, false, subject.budget));
  });
  return (action) => {
    const { effects, source, subject } = action;
    const isOwn = effects && source?.arg === subject.argumentOf(arg);
    return isOwn ? test(effects, takesAtFaceValue(stance, action), subject.budget) : wholeLine(action);
  };
}

function oncePerCall(test: (subject: Subject) => Truth): ActionTest {
  return ({ subject, command }) => (command ? memo(subject.answers, test, () => test(subject)) : test(subject));
}

function valueTest(condition: Condition, { allowing, language }: Stance): ValueTest {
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

type PlaceTest = (place: Place, subject: Subject) => Truth;

/** Under language 2, `except` takes places out, and a place that is only a guess is no sure match. */
function refinedPlaceTest(condition: Condition, stance: Stance): PlaceTest {
  const { allowing, language } = stance;
  const test = placeTest(condition, stance);
  if (language === 1) return test;
  const { arg, except } = condition;
  const excepted = except && placeTest({ arg, glob: except }, { ...stance, allowing: false });
  return (place, subject) => {
    const truth = test(place, subject);
    if (truth === false) return false;
    if (allowing) return excepted ? all([truth, not(excepted(place, subject))], (each) => each) : truth;
    // A link with an excepted name must not open its target.
    const isExcepted = (spelling: Spelling): boolean =>
      excepted?.({ ...place, written: spelling, real: spelling }, subject) === true;
    if (isExcepted(place.written) && isExcepted(place.real)) return false;
    return place.mention.unsure ? UNKNOWN : truth;
  };
}

function placeTest(condition: Condition, stance: Stance): PlaceTest {
  const { allowing } = stance;
  if (!condition.within && !condition.glob) {
    const test = valueTest(condition, stance);
    return ({ written, real }, subject) => {
      if (!subject.budget.spend(32)) return UNKNOWN;
      return any(allowing || real === written ? [real] : [written, real], ({ path }) => test(path, subject));
    };
  }
  const areas = areasOf(condition, allowing);
  const cost = areas.reduce((sum, area) => sum + area.cost, 0);
  const sieve = areaSieve(areas);
  const inArea = allowing ? surelyIn : touches;
  return (place, { machine, budget }) => {
    if (!budget.spend(32 * areas.length + (cost * place.written.path.length) / 4)) return UNKNOWN;
    return any(sieve(place), (area) => inArea(area, place, machine));
  };
}

function pathTest(condition: Condition, stance: Stance): ActionTest {
  const { arg } = condition;
  const { allowing, language } = stance;
  const isSelected = isPathSelector(arg, language);
  const test = refinedPlaceTest(condition, stance);
  const placesTest = (places: (Place | null)[], subject: Subject): Truth => {
    if (!subject.budget.spend(8 * places.length)) return UNKNOWN;
    return across(allowing, allowing ? places.filter(isNamed) : places, (place) =>
      place ? test(place, subject) : UNKNOWN,
    );
  };
  const inArguments = oncePerCall((subject) => {
    if (allowing && !isSelected && subject.values(arg).includes(undefined)) return false;
    const places = subject.places(arg);
    // Beside a shell line, the other arguments need not name a path.
    const mayNameNone = subject.commands.size > 0 || (arg !== EVERY_PATH && subject.tool !== undefined);
    if (allowing && isSelected && mayNameNone && !places.some(isNamed)) return true;
    return placesTest(places, subject);
  });
  return (action) => {
    const { subject, command, effects } = action;
    if (!isSelected || !command) return inArguments(action);
    const inCommand = (): Truth => {
      if (!effects) return placesTest(subject.commandPlaces(command), subject);
      const named = subject.effectPlaces(effects, arg);
      const places = takesAtFaceValue(stance, action) ? named.filter(Boolean) : named;
      return (allowing && !places.some(isNamed)) || placesTest(places, subject);
    };
    const both = [inArguments(action), inCommand()];
    return (allowing ? all : any)(both, (truth) => truth);
  };
}

function isNamed(place: Place | null): boolean {
  return !place?.mention.guess;
}
