import { isPathSelector } from "../schema/language.ts";
import { shellTest } from "../shell/patterns.ts";
import type { Condition, Language } from "../types.ts";
import { doesNotTest, doesTest, patternsTest } from "./effect-tests.ts";
import { pathTest } from "./path-tests.ts";
import { type Selected, UNREADABLE } from "./select.ts";
import { type ActionTest, oncePerCall, type Stance, takesAtFaceValue } from "./stance.ts";
import type { Subject } from "./subject.ts";
import { across, type Truth, UNKNOWN } from "./truth.ts";
import { valueTest } from "./value-tests.ts";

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
