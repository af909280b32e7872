import type { RuleExplanation } from "@sayso/mandate/explain";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Visible } from "../ui/index.ts";
import { RuleText } from "./English.tsx";

/** A mandate with more rules than this is easier to take in by their descriptions. */
export const MOST_RULES_UNFOLDED = 6;

export type SameDescription = [RuleExplanation, ...RuleExplanation[]];

function folds({ description, expired }: RuleExplanation): boolean {
  return Boolean(description) && !expired;
}

export function byDescription(rules: RuleExplanation[]): SameDescription[] {
  const groups = new Map<unknown, SameDescription>();
  for (const rule of rules) {
    const key = folds(rule) ? rule.description : rule;
    groups.set(key, [...(groups.get(key) ?? []), rule]);
  }
  return [...groups.values()];
}

/**
 * Rules as their description, which opens to the rest. A description can say anything, so this is never the way to show
 * rules for signing unless they come straight from a template.
 */
export function FoldedRules({ rules, withId }: { rules: SameDescription; withId?: boolean }): ReactNode {
  const [first] = rules;
  if (!folds(first)) return <RuleText rule={first} />;
  return (
    <details className="disclosure rule-fold">
      <summary>
        <span>
          <Visible text={first.description ?? ""} />{" "}
          {withId && (
            <code>
              <Visible text={first.id} />
            </code>
          )}{" "}
          {rules.some(({ cautions }) => cautions.length > 0) && (
            <TriangleAlert size={14} role="img" aria-label="Has a caution" />
          )}
        </span>
      </summary>
      {rules.map((rule) => (
        <RuleText key={rule.id} rule={{ ...rule, description: undefined }} />
      ))}
    </details>
  );
}
