import {
  BUILTIN_SERVER,
  canonicalJson,
  isJsonNumber,
  isJsonObject,
  type JsonObject,
  LIMITS,
  runIdSchema,
  utf8Length,
} from "@sayso/protocol";
import { toUnits } from "../limits/amount.ts";
import { ACTIONS, type Mandate } from "../types.ts";
import {
  type Check,
  choice,
  described,
  flag,
  inLanguage2,
  invalidMandate,
  list,
  object,
  oneOrMore,
  Position,
  text,
  wholeNumber,
} from "./checks.ts";
import { argument, condition } from "./condition.ts";
import { isSelector, languageField } from "./language.ts";
import { sandbox } from "./sandbox.ts";
import { durationMs, isInstant } from "./time.ts";

export const MANDATE_DEPTH = 32;
export const TOO_LARGE = `is larger than the limit of ${LIMITS.mandateBytes / 2 ** 20} MiB`;
export const TOO_DEEP = `must be JSON, nested no deeper than the limit of ${MANDATE_DEPTH} levels`;

const instant = text(64, (time) => {
  return isInstant(time) ? undefined : "must be a date that exists, year first, such as 2027-06-01T00:00:00Z";
});

function duration(least: string, most: string): Check {
  return text(32, (span) => {
    const fits = durationMs(span) >= durationMs(least) && durationMs(span) <= durationMs(most);
    return fits ? undefined : `must be a time from ${least} to ${most}, such as 90s, 10m, 24h or 7d`;
  });
}

const names = oneOrMore(text(LIMITS.nameLength));

const amount = described({ type: "number", minimum: 0 }, (value, position) => {
  if (isJsonNumber(value) && toUnits(value) !== undefined) return;
  position.fault("must be a number that is not negative, with at most 40 digits on each side of the point");
});

const sum = object({ arg: argument, max: amount }, ["arg", "max"], ({ arg }, position) => {
  if (isSelector(arg, position.language)) position.at("arg").fault("must name a number");
});

const limit = object({ per: duration("1s", "366d"), calls: wholeNumber(0, 1e9), sum }, ["per"], (value, position) => {
  if (value.calls === undefined && value.sum === undefined) position.fault("needs calls, sum or both");
});

function checkRule(rule: JsonObject, position: Position): void {
  const { effect, tool, action, server, contained, outside } = rule;
  if (rule.limit !== undefined && effect !== "allow") position.at("limit").fault("belongs on an allow rule");
  if (rule.approvals !== undefined && effect !== "hold") position.at("approvals").fault("belongs on a hold rule");
  if (tool === undefined && action === undefined) {
    position.at("tool").fault(position.language === 1 ? "is required" : "is required, unless the rule has an action");
  }
  if (position.language === 1) return;
  if (rule.run !== undefined && effect !== "allow") position.at("run").fault("belongs on an allow rule");
  if (action !== undefined && tool !== undefined) position.at("action").fault("stands in place of tool: give only one");
  if (action !== undefined && server !== undefined && server !== BUILTIN_SERVER) {
    position.at("server").fault("cannot go with action, which is about a client's own tools");
  }
  if (outside !== true) return;
  if (effect !== "allow") position.at("outside").fault("belongs on an allow rule");
  if (contained === true) position.at("outside").fault("is the opposite of contained: give only one");
  if (action !== undefined && ![action].flat().includes("shell")) {
    position.at("outside").fault("is about shell commands, so it needs the action shell");
  }
}

const rule = object(
  {
    id: text(100),
    effect: choice("allow", "hold", "deny"),
    description: text(300),
    server: names,
    tool: names,
    action: inLanguage2(oneOrMore(choice(...Object.keys(ACTIONS)))),
    contained: inLanguage2(flag),
    outside: inLanguage2(flag),
    when: list(condition, { least: 0, most: 100 }),
    expiresAt: instant,
    run: inLanguage2(text(64, (id) => (runIdSchema.safeParse(id).success ? undefined : "must be a run's id"))),
    approvals: wholeNumber(1, 100),
    limit,
  },
  ["id", "effect"],
  checkRule,
);

const variable = text(100, (word) => (/^[A-Za-z_]\w*(=|$)/.test(word) ? undefined : "must be NAME or NAME=value"));

function checkIds({ rules }: JsonObject, position: Position): void {
  const firstUse = new Map<string, number>();
  for (const [index, item] of Array.isArray(rules) ? rules.entries() : []) {
    if (!isJsonObject(item) || typeof item.id !== "string") continue;
    const first = firstUse.get(item.id);
    if (first === undefined) firstUse.set(item.id, index);
    else position.at("rules").at(index).at("id").fault(`repeats the id of rules[${first}]`);
  }
}

const mandate = object(
  {
    language: languageField,
    name: text(200),
    expiresAt: instant,
    default: choice("hold", "deny"),
    requests: object({ openFor: duration("1s", "30d"), coolFor: duration("0s", "30d") }, []),
    safeVariables: list(variable, { least: 0, most: 200 }),
    sandbox: inLanguage2(sandbox),
    rules: list(rule, { least: 0, most: LIMITS.rulesPerMandate }),
  },
  ["name", "rules"],
  checkIds,
);

/** For editors. Some faults show only to `readMandate`, such as two rules with one id. */
export function mandateJsonSchema(): JsonObject {
  const { properties, ...rest } = mandate.schema as { properties: JsonObject };
  const head = { $schema: "http://json-schema.org/draft-07/schema#", title: "Sayso mandate" };
  // Editors built on VS Code's JSON support read these two.
  const dialect = { allowComments: true, allowTrailingCommas: true };
  return { ...head, ...dialect, ...rest, properties: { $schema: { type: "string" }, ...properties } };
}

export function checkSize(value: unknown): void {
  let bytes: number;
  try {
    bytes = utf8Length(canonicalJson(value, MANDATE_DEPTH));
  } catch {
    throw invalidMandate([{ path: [], message: TOO_DEEP }]);
  }
  if (bytes > LIMITS.mandateBytes) throw invalidMandate([{ path: [], message: TOO_LARGE }]);
}

/**
 * Checks a mandate in its signed form, and changes nothing. RE2 patterns are left for `tidyMandate` to check before
 * signing, since compiling them is slow; one that does not compile is unknown to the evaluator.
 */
export function readMandate(value: unknown): Mandate {
  checkSize(value);
  const position = new Position(isJsonObject(value) && value.language !== undefined ? 2 : 1);
  mandate(value, position);
  if (position.faults.length > 0) throw invalidMandate(position.faults);
  return value as Mandate;
}
