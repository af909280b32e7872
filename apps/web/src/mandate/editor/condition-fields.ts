import type { Condition } from "@sayso/mandate";
import { given, jsonOf, linesOf, namesOf, numberOf, typedJson } from "./typed-values.ts";

const LIST_TESTS = ["within", "glob", "shell", "host", "does", "doesNot"] as const;

export const BOUNDS = { min: "At least", max: "At most", moreThan: "More than", lessThan: "Less than" };
export type Bound = keyof typeof BOUNDS;
export const BOUND_NAMES = Object.keys(BOUNDS) as Bound[];

export type Test = (typeof LIST_TESTS)[number] | "range" | "equals" | "oneOf" | "matches";

/** A condition as its form holds it. `key` is its place in the rule that the form was opened on. */
export interface ConditionFields extends Partial<Record<Bound | "except", string>> {
  key: number;
  arg: string;
  test: Test;
  text: string;
}

export function conditionFields(condition: Condition, key: number): ConditionFields {
  const { arg, equals, oneOf, matches, except } = condition;
  const bounds = Object.fromEntries(BOUND_NAMES.map((name) => [name, `${condition[name] ?? ""}`]));
  const fields = (test: Test, text: string): ConditionFields => ({
    key,
    arg,
    test,
    text,
    except: except?.join("\n") ?? "",
    ...bounds,
  });
  const list = LIST_TESTS.find((test) => condition[test]);
  if (list) return fields(list, condition[list]?.join("\n") ?? "");
  if (oneOf) return fields("oneOf", oneOf.map(typedJson).join("\n"));
  if (matches !== undefined) return fields("matches", matches);
  return equals === undefined ? fields("range", "") : fields("equals", typedJson(equals));
}

export function takesExceptions(test: Test): boolean {
  return test === "within" || test === "glob";
}

export function typedCondition(fields: ConditionFields): object {
  const { arg, test, text, except = "" } = fields;
  if (test === "range") {
    const bounds = given(Object.fromEntries(BOUND_NAMES.map((name) => [name, numberOf(fields[name] ?? "")])));
    // With no bound at all, one field has to show the fault.
    return { arg, ...(Object.keys(bounds).length > 0 ? bounds : { max: "" }) };
  }
  if (test === "equals") return { arg, equals: jsonOf(text) };
  if (test === "oneOf") return { arg, oneOf: linesOf(text).map(jsonOf) };
  if (test === "matches") return { arg, matches: text };
  const exceptions = takesExceptions(test) && except.trim() ? { except: linesOf(except) } : {};
  return { arg, [test]: (test === "host" ? namesOf : linesOf)(text), ...exceptions };
}
