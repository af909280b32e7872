import { type Effect, type Language, type Rule, SELECTORS, tidyMandate } from "@sayso/mandate";
import { freeRuleId } from "@sayso/mandate/diff";
import { canonicalJson, type Fault, type Json, parseJson } from "@sayso/protocol";
import { sameJson } from "../../signing/check-draft.ts";
import { type ConditionFields, conditionFields, typedCondition } from "./condition-fields.ts";
import { faultsOf } from "./mandate-text.ts";
import { given, instantOf, localTime, namesOf, numberOf } from "./typed-values.ts";

export type Place = "anywhere" | "contained" | "outside";

/** A rule as its form holds it: all text, so that anything half typed can be kept. */
export interface RuleFields
  extends Record<"id" | "description" | "server" | "tool" | "expiresAt" | "approvals", string> {
  /** The rule that the form was opened on, as JSON. */
  source: string | null;
  effect: Effect;
  subject: "tool" | "action";
  actions: string[];
  place: Place;
  conditions: ConditionFields[];
  limit: Record<"per" | "calls" | "sumArg" | "sumMax", string> | null;
}

export function fieldsOf(rule?: Rule): RuleFields {
  const { limit } = rule ?? {};
  return {
    source: rule ? canonicalJson(rule) : null,
    id: rule?.id ?? "",
    effect: rule?.effect ?? "allow",
    description: rule?.description ?? "",
    subject: rule?.action ? "action" : "tool",
    actions: [rule?.action ?? []].flat(),
    place: (["contained", "outside"] as const).find((place) => rule?.[place]) ?? "anywhere",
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

function typedLimit({ per, calls, sumArg, sumMax }: NonNullable<RuleFields["limit"]>, amountArg: string): object {
  const arg = sumArg.trim() || amountArg;
  const sum = sumMax.trim() || arg !== amountArg ? given({ arg, max: numberOf(sumMax) }) : undefined;
  return given({ per, calls: numberOf(calls), sum });
}

function oneOrMany(names: string[]): Json | undefined {
  return names.length > 1 ? names : names[0];
}

/** A field that was not touched keeps its value exactly, even one that a text box cannot spell. */
function typedRule(fields: RuleFields, others: Rule[]): object {
  const source = sourceOf(fields);
  const opened = fieldsOf(source);
  const isKept = (...names: (keyof RuleFields)[]): boolean =>
    source !== undefined && names.every((name) => sameJson(fields[name], opened[name]));
  const names = (name: "server" | "tool"): unknown => {
    if (isKept("subject", name)) return source?.[name];
    return fields.subject === "tool" ? oneOrMany(namesOf(fields[name])) : undefined;
  };
  const action = fields.subject === "action" ? (oneOrMany(fields.actions) ?? []) : undefined;
  const flag = (name: "contained" | "outside"): unknown =>
    isKept("place") ? source?.[name] : fields.place === name || undefined;
  const when = fields.conditions.map((condition) =>
    sameJson(condition, opened.conditions[condition.key] ?? null)
      ? source?.when?.[condition.key]
      : typedCondition(condition),
  );
  const { effect, limit } = fields;
  const words =
    `${effect} ${(action ? fields.actions : namesOf(fields.tool))[0] ?? ""}`.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return given({
    id: fields.id.trim() || freeRuleId(words.join("-").slice(0, 60), others),
    effect,
    description: fields.description.trim() || undefined,
    server: names("server"),
    tool: names("tool"),
    action: isKept("subject", "actions") ? source?.action : action,
    contained: flag("contained"),
    outside: flag("outside"),
    when: when.length > 0 || source?.when?.length === 0 ? when : undefined,
    expiresAt: isKept("expiresAt") ? source?.expiresAt : instantOf(fields.expiresAt),
    run: effect === "allow" ? source?.run : undefined,
    approvals: effect === "hold" ? numberOf(fields.approvals) : undefined,
    limit: effect === "allow" && limit ? typedLimit(limit, amountArgOf(fields)) : undefined,
  });
}

export interface ReadRule {
  rule: Rule | undefined;
  /** By their positions in a rule. */
  faults: Fault[];
  /** The mandate's language, or the later one that this rule needs. */
  language: Language;
}

/** In language 1, `$command` would be the name of an argument that no call has. Nobody types it to mean that. */
function typesLaterSelector(fields: RuleFields): boolean {
  const opened = sourceOf(fields)?.when?.map(({ arg }) => arg) ?? [];
  const later: readonly string[] = SELECTORS.filter((arg) => arg !== "$paths" && !opened.includes(arg));
  return fields.conditions.some(({ arg }) => later.includes(arg.trim().toLowerCase()));
}

/** The rule that the form describes, or its faults. */
export function readFields(fields: RuleFields, others: Rule[], own: Language): ReadRule {
  const isTaken = others.some(({ id }) => id === fields.id.trim());
  const faults: Fault[] = isTaken ? [{ path: ["id"], message: "is the name of another rule" }] : [];
  const readIn = (language: Language): ReadRule => {
    try {
      const rules = [typedRule(fields, others)];
      const [rule] = tidyMandate(given({ language: language > 1 ? language : undefined, name: "Draft", rules })).rules;
      return { rule: isTaken ? undefined : rule, faults, language };
    } catch (error) {
      const found = faultsOf(error).map(({ path, message }) => ({ path: path.slice(2), message }));
      return { rule: undefined, faults: [...faults, ...found], language };
    }
  };
  const inOwn = readIn(typesLaterSelector(fields) ? 2 : own);
  if (inOwn.rule || inOwn.language === 2) return inOwn;
  const inLater = readIn(2);
  return inLater.faults.length < inOwn.faults.length ? inLater : { ...inLater, language: own };
}
