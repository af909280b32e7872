import { type Call, canonicalJson, isoTime } from "@sayso/protocol";
import { freeRuleId } from "../diff/names.ts";
import { hasExpired } from "../explain/time.ts";
import { tidyMandate } from "../schema/tidy.ts";
import type { Mandate, Rule } from "../types.ts";
import type { ArgumentChoice, Ties } from "./argument-scope.ts";
import { Drafter, type Scoped } from "./drafter.ts";
import { type Obstacle, obstacle, ruleOf, type Scope, type Standing, slugOf, WIDTHS, type Width } from "./scope.ts";

export type Span = "run" | "hour" | "day" | "always";

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** Not every run tells of its end, so a rule for one run also ends by the clock. */
const SPAN_MS = { run: DAY_MS, hour: 60 * MINUTE_MS, day: DAY_MS };
const TEMPORARY = "temporary-";

export interface RuleDraft {
  width: Width;
  /** More than one where a shell line does several things. */
  rules: Rule[];
  /** The mandate with them added, and without the temporary rules that have ended. */
  mandate: Mandate;
  choices: ArgumentChoice[];
}

export interface Offers {
  /** Narrowest first, and no two the same. */
  all: RuleDraft[];
  /** The one of the wanted width, or else the nearest narrower one. */
  chosen: RuleDraft;
}

export interface Wishes extends Standing {
  span: Span;
  width?: Width;
  /** They change the wanted width alone. */
  ties?: Ties;
}

/** Where an agent has no mandate yet: an empty one, in the newest language that its client knows. */
export function blankMandate(languages: number[] | null): Mandate {
  return { ...(languages?.includes(2) && { language: 2 }), name: "Mandate", rules: [] };
}

function nameOf({ tool, action, when }: Scope): string {
  return when[0]?.shell?.[0]?.split(" ").slice(0, 2).join(" ") ?? when[0]?.does?.join(" ") ?? String(tool ?? action);
}

function amended(base: Mandate, width: Width, { scopes, choices }: Scoped, { span, now, run }: Wishes): RuleDraft {
  const end = span !== "always" && { expiresAt: isoTime(Math.ceil((now + SPAN_MS[span]) / MINUTE_MS) * MINUTE_MS) };
  const kept = base.rules.filter((rule) => !(rule.id.startsWith(TEMPORARY) && hasExpired(rule, now)));
  const added: Rule[] = [];
  for (const scope of scopes) {
    const id = freeRuleId((end ? TEMPORARY : "") + slugOf(nameOf(scope)), [...base.rules, ...added]);
    added.push({ ...ruleOf(scope, id), ...end, ...(span === "run" && { run }) });
  }
  const mandate = tidyMandate({ ...base, rules: [...kept, ...added] });
  return { width, rules: mandate.rules.slice(kept.length), mandate, choices };
}

/** "Allow calls like this": the mandate with a rule of each width for a held call, or why there is none. */
export function draftOffers(mandate: Mandate, call: Call, wishes: Wishes): Offers | Obstacle {
  const { width: wanted = "similar", ties, now, revoked, run, span } = wishes;
  if (span === "run" && !run) return obstacle("This call belongs to no run.");
  const drafter = new Drafter(mandate, { now, revoked, run });
  const offers = new Map<string, RuleDraft>();
  let barred = obstacle("No narrow rule would allow this call.");
  for (const width of WIDTHS) {
    const plain = drafter.scope(call, width);
    if ("reason" in plain && width !== "wide") barred = plain;
    if ("reason" in plain || offers.has(canonicalJson(plain.scopes))) continue;
    const adjusted = width === wanted && ties?.size ? drafter.scope(call, width, ties) : plain;
    try {
      offers.set(canonicalJson(plain.scopes), amended(mandate, width, "reason" in adjusted ? plain : adjusted, wishes));
    } catch (error) {
      barred = obstacle((error as Error).message);
    }
  }
  const all = [...offers.values()];
  const chosen = all.findLast(({ width }) => WIDTHS.indexOf(width) <= WIDTHS.indexOf(wanted));
  return chosen ? { all, chosen } : barred;
}
