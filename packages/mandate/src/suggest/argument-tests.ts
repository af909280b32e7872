import {
  BUILTIN_SERVER,
  type Call,
  canonicalJson,
  compareNumbers,
  isJsonNumber,
  isJsonObject,
  type Json,
  parseJson,
} from "@sayso/protocol";
import { mailboxPattern } from "../explain/mailboxes.ts";
import { isInterpreter } from "../explain/programs.ts";
import { hostOf } from "../match/host.ts";
import { Machine } from "../paths/machine.ts";
import { isAbsolute, join } from "../paths/spelling.ts";
import type { Condition } from "../types.ts";
import { type ArgumentRole, roleOf } from "./argument-roles.ts";
import { folderFor, outermost } from "./folders.ts";
import { type Obstacle, obstacle } from "./scope.ts";

const MOST_ARGUMENTS = 30;
const MOST_ITEMS = 20;
const LONGEST_VALUE = 500;

/** One argument of a call, with the tests that its value passes. A secret has none. */
export interface Argument {
  arg: string;
  role: ArgumentRole;
  value: Json;
  /** Absent where the value is too long. */
  exact?: Condition;
  /** Its folder, its host, its address's domain, or the amounts up to it. */
  kind?: Condition;
}

const isDefined = (text: string | undefined): text is string => text !== undefined;

/** Objects are opened one level, so that `options.amount` is an argument of its own. */
function valuesOf({ arguments: values }: Call): { arg: string; key: string; value: Json }[] {
  return Object.entries(values).flatMap(([key, value]) => {
    const members = isJsonObject(value) && key !== "headers" && key !== "env" ? Object.entries(value) : [];
    if (members.length === 0 || members.length > 10 || members.some(([name]) => !/^\w+$/.test(name)))
      return [{ arg: key, key, value }];
    return members.map(([name, member]) => ({ arg: `${key}.${name}`, key: name, value: member }));
  });
}

function kindOf(call: Call, arg: string, role: ArgumentRole, value: Json): Condition | undefined {
  if (role === "amount" && isJsonNumber(value) && compareNumbers(value, 0) >= 0) return { arg, min: 0, max: value };
  const texts = [value].flat();
  const isText = (item: Json): item is string => typeof item === "string" && item.length <= 4 * LONGEST_VALUE;
  if (!(role === "folder" || role === "other") || texts.length === 0 || texts.length > MOST_ITEMS) return undefined;
  if (!texts.every(isText)) return undefined;
  const matches = mailboxPattern(texts);
  if (matches) return { arg, matches };
  const hosts = texts.map((text) => hostOf(text)?.name);
  if (hosts.every(isDefined) && !hosts.join().includes("*")) return { arg, host: [...new Set(hosts)] };
  const machine = new Machine(call.context);
  const cwd = call.server === BUILTIN_SERVER && /path$/i.test(arg) ? call.context?.cwd : undefined;
  const paths = texts.map((text) => machine.expandHome(text) ?? text).map((path) => (cwd ? join(cwd, path) : path));
  const folders = paths.map((path) =>
    isAbsolute(path) ? folderFor(path, role === "folder", call.context) : undefined,
  );
  return folders.every(isDefined) ? { arg, within: outermost(folders) } : undefined;
}

/** Content, references and secrets: a rule says nothing of these unless a person wants it to. */
export const isOpen = ({ role }: Argument): boolean => role === "content" || role === "reference" || role === "secret";

export const TOO_UNUSUAL = obstacle(
  "One argument is too long or too unusual to tie a rule to, and leaving it open would allow too much.",
);

export function argumentsOf(call: Call, except?: string): Argument[] | Obstacle {
  const found = valuesOf(call).filter(({ arg }) => arg !== except);
  if (found.length > MOST_ARGUMENTS)
    return obstacle(`This call has more than ${MOST_ARGUMENTS} arguments, too many for a drafted rule.`);
  const startsInterpreter = found.some(
    ({ key, value }) =>
      typeof value === "string" && /^(command|cmd|program|executable)$/i.test(key) && isInterpreter(value),
  );
  if (startsInterpreter) return obstacle("This call starts an interpreter, and a rule for that would allow any code.");
  return found.map(({ arg, key, value }) => {
    const role = roleOf(call.tool, key);
    // A signed mandate stays in the log for good.
    if (role === "secret") return { arg, role, value };
    const text = canonicalJson(value);
    // A copy, since a piece of a call's text keeps all of that text in memory.
    const exact = text.length <= LONGEST_VALUE ? { arg, equals: parseJson(text) } : undefined;
    return { arg, role, value, exact, kind: kindOf(call, arg, role, value) };
  });
}
