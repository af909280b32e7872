import type { Phrase } from "../explain/phrase.ts";
import { explainRule, type RuleExplanation } from "../explain/rule.ts";
import { SETTING_SENTENCES, type Setting } from "../explain/settings.ts";
import { hasExpired, type Reading } from "../explain/time.ts";
import { languageOf } from "../schema/language.ts";
import { DEFAULT_WRITE } from "../schema/sandbox.ts";
import { requestTimes } from "../schema/time.ts";
import type { Mandate, Rule } from "../types.ts";
import { covers, endOf, includesAll, limitCovers, mayOverlap } from "./covers.ts";
import { successors } from "./names.ts";
import { sameJson } from "./same.ts";

/** `widens` is anything that cannot be shown to let no more through. */
export type Direction = "widens" | "narrows" | "neutral";

export type Change = { direction: Direction } & (
  | { kind: "rule"; id: string; before: RuleExplanation | undefined; after: RuleExplanation | undefined }
  | { kind: "setting"; id: Setting; before: Phrase; after: Phrase }
);

/** Whether going from one mandate to the other may let more through, for each setting. */
const SETTING_LOOSENS: Record<Setting, (from: Mandate, to: Mandate) => boolean> = {
  // Either language holds some calls that the other allows.
  language: (from, to) => from.language !== to.language,
  sandbox({ sandbox: from = {} }, { sandbox: to = {} }) {
    const opens = ["show", "hosts", "ports", "variables"] as const;
    return (
      !includesAll(from.write ?? DEFAULT_WRITE, to.write ?? DEFAULT_WRITE) ||
      !includesAll(to.hide ?? [], from.hide ?? []) ||
      opens.some((list) => !includesAll(from[list] ?? [], to[list] ?? []))
    );
  },
  name: () => false,
  default: (from, to) => from.default === "deny" && to.default !== "deny",
  expiresAt: (from, to) => endOf(to) > endOf(from),
  requests(from, to) {
    const [before, after] = [requestTimes(from), requestTimes(to)];
    return after.openMs > before.openMs || after.coolingMs < before.coolingMs;
  },
  safeVariables: (from, to) => !includesAll(from.safeVariables ?? [], to.safeVariables ?? []),
};

const STRICTNESS = { allow: 0, hold: 1, deny: 2 };

/** Whether putting `to` in the place of `from` may let more through. `mandate` is the one that results. */
function ruleLoosens(from: Rule | undefined, to: Rule | undefined, mandate: Mandate): boolean {
  if (to?.effect === "allow") {
    if (from?.effect !== "allow" || !covers(from, to) || !limitCovers(from.limit, to.limit)) return true;
    // Under a new name, a limit's count starts again.
    if (from.limit && from.id !== to.id) return true;
  }
  // Under a default of deny, a hold rule turns denials into questions.
  if (to?.effect === "hold" && mandate.default === "deny") {
    if (!from || from.effect === "deny" || !covers(from, to)) return true;
  }
  if (!from) return false;
  const stillCovered = to !== undefined && covers(to, from);
  if (from.effect === "allow") {
    // A limit also holds back the other rules that allow the same call.
    const sharesCalls = (other: Rule): boolean =>
      other.effect === "allow" && other.id !== from.id && mayOverlap(from, other);
    return from.limit !== undefined && !stillCovered && mandate.rules.some(sharesCalls);
  }
  if (!to || !stillCovered || STRICTNESS[to.effect] < STRICTNESS[from.effect]) return true;
  // Where a deny rule only may apply, the call is held with no quorum of its own.
  return (to.approvals ?? 1) < (from.approvals ?? 1);
}

function direction(loosens: boolean, reverseLoosens: boolean): Direction {
  if (loosens) return "widens";
  return reverseLoosens ? "narrows" : "neutral";
}

/** What signing `after` changes, with whatever widens first. Without a mandate before it, every call was held. */
export function diffMandates(before: Mandate | null, after: Mandate, reading: Reading): Change[] {
  const old = before ?? { language: after.language, name: after.name, expiresAt: after.expiresAt, rules: [] };
  const changes: Change[] = [];
  for (const id of Object.keys(SETTING_LOOSENS) as Setting[]) {
    const [was, is] = [SETTING_SENTENCES[id](old, reading, after), SETTING_SENTENCES[id](after, reading, old)];
    const way = direction(SETTING_LOOSENS[id](old, after), SETTING_LOOSENS[id](after, old));
    if (way !== "neutral" || !sameJson(was, is))
      changes.push({ kind: "setting", id, direction: way, before: was, after: is });
  }

  const next = successors(old.rules, after.rules);
  const previous = new Map(old.rules.map((rule) => [next.get(rule.id), rule]));
  const pairs = [
    ...after.rules.map((to) => ({ id: to.id, from: previous.get(to), to })),
    ...old.rules.filter(({ id }) => !next.has(id)).map((from) => ({ id: from.id, from, to: undefined })),
  ];
  const inForce = (rule: Rule | undefined): Rule | undefined =>
    rule && hasExpired(rule, reading.now) ? undefined : rule;
  for (const { id, from, to } of pairs) {
    if (sameJson(from, to)) continue;
    changes.push({
      kind: "rule",
      id,
      direction: direction(
        ruleLoosens(inForce(from), inForce(to), after),
        ruleLoosens(inForce(to), inForce(from), old),
      ),
      before: from && explainRule(from, reading, languageOf(old)),
      after: to && explainRule(to, reading, languageOf(after)),
    });
  }
  const order = ["widens", "narrows", "neutral"];
  return changes.sort((a, b) => order.indexOf(a.direction) - order.indexOf(b.direction));
}
