import { type Condition, type Effect, type Rule, tidyMandate } from "@sayso/mandate";
import { freeRuleId } from "@sayso/mandate/diff";
import { canonicalJson, type Fault, type Json, parseJson } from "@sayso/protocol";
import { sameJson } from "../../signing/check-draft.ts";
import { faultsOf } from "./mandate-text.ts";
import { given, instantOf, jsonOf, linesOf, localTime, namesOf, numberOf, typedJson } from "./typed-values.ts";

export type Test = "within" | "glob" | "shell" | "host" | "range" | "equals" | "oneOf" | "matches";

export interface ConditionFields {
  key: number;
  arg: string;
  test: Test;
  text: string;
  min: string;
  max: string;
}

/** A rule as its form holds it: all text, so that anything half typed can be kept. */
export interface RuleFields
  extends Record<"id" | "description" | "server" | "tool" | "expiresAt" | "approvals", string> {
  /** The rule that the form was opened on, as JSON. */
  source: string | null;
  effect: Effect;
  conditions: ConditionFields[];
  limit: Record<"per" | "calls" | "sumArg" | "sumMax", string> | null;
}

const LIST_TESTS = ["within", "glob", "shell", "host"] as const;

function conditionFields(condition: Condition, key: number): ConditionFields {
  const { arg, min = "", max = "", equals, oneOf, matches } = condition;
  const fields = (test: Test, text: string): ConditionFields => ({
    key,
    arg,
    test,
    text,
    min: `${min}`,
    max: `${max}`,
  });
  const list = LIST_TESTS.find((test) => condition[test]);
  if (list) return fields(list, condition[list]?.join("\n") ?? "");
  if (oneOf) return fields("oneOf", oneOf.map(typedJson).join("\n"));
  if (matches !== undefined) return fields("matches", matches);
  return equals === undefined ? fields("range", "") : fields("equals", typedJson(equals));
}

export function fieldsOf(rule?: Rule): RuleFields {
  const { limit } = rule ?? {};
  return {
    source: rule ? canonicalJson(rule) : null,
    id: rule?.id ?? "",
    effect: rule?.effect ?? "allow",
    description: rule?.description ?? "",
    server: [rule?.server ?? []].flat().join(", "),
    tool: [rule?.tool ?? []].flat().join(", "),
    conditions: rule?.when?.map(conditionFields) ?? [],
    expiresAt: localTime(rule?.expiresAt),
    approvals: `${rule?.approvals ?? ""}`,
    limit: limit
      ? {
          per: limit.per,
          calls: `${limit.calls ?? ""}`,
          sumArg: limit.sum?.arg ?? "",
          sumMax: `${limit.sum?.max ?? ""}`,
        }
      : null,
  };
}

export function sourceOf({ source }: RuleFields): Rule | undefined {
  return source === null ? undefined : (parseJson(source) as unknown as Rule);
}

export function isTouched(fields: RuleFields): boolean {
  return !sameJson({ ...fields, ...fieldsOf(sourceOf(fields)) }, fields);
}

/** The argument that a limit's total most likely means: the one that a condition tests as a number. */
export function amountArgOf({ conditions }: RuleFields): string {
  return conditions.find(({ test }) => test === "range")?.arg.trim() ?? "";
}

function typedCondition({ arg, test, text, min, max }: ConditionFields): object {
  if (test === "range") return given({ arg, min: numberOf(min), max: numberOf(max) ?? (min.trim() ? undefined : "") });
  if (test === "equals") return { arg, equals: jsonOf(text) };
  if (test === "oneOf") return { arg, oneOf: linesOf(text).map(jsonOf) };
  if (test === "matches") return { arg, matches: text };
  return { arg, [test]: (test === "host" ? namesOf : linesOf)(text) };
}

function typedLimit({ per, calls, sumArg, sumMax }: NonNullable<RuleFields["limit"]>, amountArg: string): object {
  const arg = sumArg.trim() || amountArg;
  const sum = sumMax.trim() || arg !== amountArg ? given({ arg, max: numberOf(sumMax) }) : undefined;
  return given({ per, calls: numberOf(calls), sum });
}

function oneOrMany(text: string): Json | undefined {
  const names = namesOf(text);
  return names.length > 1 ? names : names[0];
}

/** A field that was not touched keeps its value exactly, even one that a text box cannot spell. */
function typedRule(fields: RuleFields, others: Rule[]): object {
  const source = sourceOf(fields);
  const opened = fieldsOf(source);
  const read = (name: "server" | "tool" | "expiresAt", parse: (text: string) => unknown): unknown =>
    source && fields[name] === opened[name] ? source[name] : parse(fields[name]);
  const when = fields.conditions.map((condition) =>
    sameJson(condition, opened.conditions[condition.key] ?? null)
      ? source?.when?.[condition.key]
      : typedCondition(condition),
  );
  const { effect, limit } = fields;
  const words = `${effect} ${namesOf(fields.tool)[0] ?? ""}`.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return given({
    id: fields.id.trim() || freeRuleId(words.join("-").slice(0, 60), others),
    effect,
    description: fields.description.trim() || undefined,
    server: read("server", oneOrMany),
    tool: read("tool", oneOrMany),
    when: when.length > 0 || source?.when?.length === 0 ? when : undefined,
    expiresAt: read("expiresAt", instantOf),
    approvals: effect === "hold" ? numberOf(fields.approvals) : undefined,
    limit: effect === "allow" && limit ? typedLimit(limit, amountArgOf(fields)) : undefined,
  });
}

/** The rule that the form describes, or its faults by their positions in a rule. */
export function readFields(fields: RuleFields, others: Rule[]): { rule: Rule | undefined; faults: Fault[] } {
  const isTaken = others.some(({ id }) => id === fields.id.trim());
  const faults: Fault[] = isTaken ? [{ path: ["id"], message: "is the name of another rule" }] : [];
  try {
    const [rule] = tidyMandate({ name: "Draft", rules: [typedRule(fields, others)] }).rules;
    return { rule: isTaken ? undefined : rule, faults };
  } catch (error) {
    return {
      rule: undefined,
      faults: [...faults, ...faultsOf(error).map(({ path, message }) => ({ path: path.slice(2), message }))],
    };
  }
}
