import {
  BUILTIN_SERVER,
  type Call,
  canonicalJson,
  compareNumbers,
  isJsonNumber,
  isJsonObject,
  type Json,
} from "@sayso/protocol";
import { isInterpreter } from "../explain/programs.ts";
import { hostOf } from "../match/host.ts";
import { Machine } from "../paths/machine.ts";
import { isAbsolute, join } from "../paths/spelling.ts";
import type { Condition } from "../types.ts";
import { roleOf, runsItsInput } from "./argument-roles.ts";
import { folderFor, outermost } from "./folders.ts";
import { allows, type Obstacle, obstacle } from "./scope.ts";

const MOST_ARGUMENTS = 30;
const MOST_ITEMS = 20;
const LONGEST_VALUE = 500;

/** One argument of the call, and the test that would tie the rule to it. */
export interface ArgumentChoice {
  arg: string;
  /** Absent where the value is too long to tie a rule to, or is a secret. */
  condition: Condition | undefined;
  tied: boolean;
  /** Whether a person may choose otherwise. */
  optional: boolean;
}

/** By argument: whether a person wants the rule tied to it. */
export type Ties = ReadonlyMap<string, boolean>;

/** Objects are opened one level, so that `options.amount` is an argument of its own. */
function argumentsOf({ arguments: values }: Call): { arg: string; key: string; value: Json }[] {
  return Object.entries(values).flatMap(([key, value]) => {
    const members = isJsonObject(value) && key !== "headers" && key !== "env" ? Object.entries(value) : [];
    if (members.length === 0 || members.length > 10 || members.some(([name]) => !/^\w+$/.test(name)))
      return [{ arg: key, key, value }];
    return members.map(([name, member]) => ({ arg: `${key}.${name}`, key: name, value: member }));
  });
}

const isDefined = (text: string | undefined): text is string => text !== undefined;

/** The tests that fit a value, most useful first. */
function* candidates(call: Call, arg: string, key: string, value: Json): Generator<Condition> {
  const role = roleOf(call.tool, key);
  // A signed mandate stays in the log for good.
  if (role === "secret") return;
  if (role === "amount" && isJsonNumber(value) && compareNumbers(value, 0) >= 0) yield { arg, min: 0, max: value };
  const texts = [value].flat().filter((item) => typeof item === "string");
  const mayWiden = role === "folder" || (role === "other" && !runsItsInput(call.tool));
  if (mayWiden && texts.length > 0 && texts.length <= MOST_ITEMS) {
    const hosts = texts.map((text) => hostOf(text)?.name);
    if (hosts.every(isDefined) && !hosts.join().includes("*")) yield { arg, host: [...new Set(hosts)] };
    const machine = new Machine(call.context);
    const cwd = call.server === BUILTIN_SERVER && /path$/i.test(key) ? call.context?.cwd : undefined;
    const paths = texts.map((text) => machine.expandHome(text) ?? text).map((path) => (cwd ? join(cwd, path) : path));
    const folders = paths.map((path) =>
      isAbsolute(path) ? folderFor(path, role === "folder", call.context) : undefined,
    );
    if (folders.every(isDefined)) yield { arg, within: outermost(folders) };
  }
  if (canonicalJson(value).length <= LONGEST_VALUE) yield { arg, equals: value };
}

/** Ties the rule to every argument but content and references, each as loosely as its kind deserves. */
export function chooseArguments(call: Call, ties: Ties, except?: string): ArgumentChoice[] | Obstacle {
  const found = argumentsOf(call).filter(({ arg }) => arg !== except);
  if (found.length > MOST_ARGUMENTS)
    return obstacle(`This call has more than ${MOST_ARGUMENTS} arguments, too many for a drafted rule.`);
  const runs = except !== undefined || runsItsInput(call.tool);
  const choices: ArgumentChoice[] = [];
  for (const { arg, key, value } of found) {
    const role = roleOf(call.tool, key);
    const namesInterpreter =
      typeof value === "string" && /^(command|cmd|program|executable)$/i.test(key) && isInterpreter(value);
    if (namesInterpreter) return obstacle("This call starts an interpreter, and a rule for that would allow any code.");
    const fits = (test: Condition): boolean => allows([{ tool: "*", when: [test] }], { ...call, tool: "probe" });
    const condition = [...candidates(call, arg, key, value)].find(fits);
    const isOpen = role === "content" || role === "reference" || role === "secret";
    if (!condition && !isOpen)
      return obstacle(
        "One argument is too long or too unusual to tie a rule to, and leaving it open would allow too much.",
      );
    const optional = condition !== undefined && (isOpen || !runs);
    choices.push({ arg, condition, optional, tied: (optional ? ties.get(arg) : undefined) ?? !isOpen });
  }
  return choices;
}

export function tiedConditions(choices: ArgumentChoice[]): Condition[] {
  return choices.flatMap(({ tied, condition }) => (tied && condition ? [condition] : []));
}
