import { type Call, isoTime } from "@sayso/protocol";
import { freeRuleId } from "../diff/names.ts";
import { hasExpired } from "../explain/time.ts";
import { tidyMandate } from "../schema/tidy.ts";
import type { Mandate, Rule } from "../types.ts";
import type { ArgumentChoice, Ties } from "./argument-scope.ts";
import { Drafter, type Standing } from "./drafter.ts";
import { type Obstacle, obstacle, type Scope } from "./scope.ts";

export type Span = "hour" | "day" | "always";

const MINUTE_MS = 60_000;
const SPAN_MS = { hour: 60 * MINUTE_MS, day: 24 * 60 * MINUTE_MS };
const TEMPORARY = "temporary-";

export interface RuleDraft {
  /** More than one where a shell line also writes a file. */
  rules: Rule[];
  /** The mandate with them added, and without the temporary rules that have ended. */
  mandate: Mandate;
  choices: ArgumentChoice[];
}

function slugOf({ tool, when }: Scope): string {
  const name = when[0]?.shell?.[0]?.split(" ").slice(0, 2).join(" ") ?? tool;
  return (
    name
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-")
      .slice(0, 40) ?? "call"
  );
}

export function rulesFor(scopes: Scope[], beside: Rule[], expiresAt?: string): Rule[] {
  const rules: Rule[] = [];
  for (const scope of scopes) {
    const { when, ...rest } = scope;
    const id = freeRuleId((expiresAt ? TEMPORARY : "") + slugOf(scope), [...beside, ...rules]);
    rules.push({
      id,
      effect: "allow",
      ...rest,
      ...(when.length > 0 && { when }),
      ...(expiresAt && { expiresAt }),
    });
  }
  return rules;
}

/** "Allow calls like this": the mandate with the narrowest useful rule for a held call, or why there is none. */
export function draftRule(
  mandate: Mandate | null,
  call: Call,
  { span, ties, ...standing }: Standing & { span: Span; ties?: Ties },
): RuleDraft | Obstacle {
  const drafter = new Drafter(mandate, standing);
  const scoped = drafter.scope(call, ties);
  if ("reason" in scoped) return scoped;
  const end = span === "always" ? undefined : Math.ceil((standing.now + SPAN_MS[span]) / MINUTE_MS) * MINUTE_MS;
  const isSpent = (rule: Rule): boolean => rule.id.startsWith(TEMPORARY) && hasExpired(rule, standing.now);
  const added = rulesFor(scoped.scopes, drafter.mandate.rules, end === undefined ? undefined : isoTime(end));
  const kept = drafter.mandate.rules.filter((rule) => !isSpent(rule));
  try {
    const amended = tidyMandate({ ...drafter.mandate, rules: [...kept, ...added] });
    return { rules: amended.rules.slice(kept.length), mandate: amended, choices: scoped.choices };
  } catch (error) {
    return obstacle((error as Error).message);
  }
}
