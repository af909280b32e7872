import type { Effect, Mandate } from "@sayso/mandate";
import { explainMandate, READING_NOTES, type RuleExplanation } from "@sayso/mandate/explain";
import type { JsonObject } from "@sayso/protocol";
import { type ReactNode, useMemo } from "react";
import { Disclosure, Notice } from "../ui/index.ts";
import { EFFECTS, RuleText, readingNow } from "./English.tsx";
import { byDescription, FoldedRules, MOST_RULES_UNFOLDED } from "./FoldedRules.tsx";
import { Lines } from "./Words.tsx";

function Group({ effect, rules, folded }: { effect: Effect; rules: RuleExplanation[]; folded: boolean }): ReactNode {
  const { heading, tone, icon: Icon } = EFFECTS[effect];
  return (
    rules.length > 0 && (
      <div className="stack-sm" data-tone={tone}>
        <p className="summary-heading">
          <Icon size={16} aria-hidden />
          {heading}
        </p>
        <ul className="summary-rules" aria-label={heading} data-folded={folded || undefined}>
          {folded
            ? byDescription(rules).map((alike) => (
                <li key={alike[0].id}>
                  <FoldedRules rules={alike} />
                </li>
              ))
            : rules.map((rule) => (
                <li key={rule.id}>
                  <RuleText rule={rule} />
                </li>
              ))}
        </ul>
      </div>
    )
  );
}

interface SummaryProps {
  mandate: Mandate | JsonObject;
  /** Folds the rules of a long mandate. See `FoldedRules` for where that is safe. */
  brief?: boolean;
}

/** A mandate in plain English. It must be one that has been checked, as every drafted or signed one has. */
export function MandateSummary({ mandate, brief = false }: SummaryProps): ReactNode {
  const { rules, terms, expired } = useMemo(() => explainMandate(mandate as Mandate, readingNow()), [mandate]);
  const folded = brief && Object.values(rules).flat().length > MOST_RULES_UNFOLDED;
  // A template's lists of hidden files and safe variables would bury the button that signs it.
  const lists = folded ? terms.filter((term) => term.some((part) => typeof part !== "string" && "items" in part)) : [];
  return (
    <div className="stack">
      {expired && <Notice tone="warn">This mandate is past its end date, so its allow rules have no effect.</Notice>}
      <Group effect="allow" rules={rules.allow} folded={folded} />
      <Group effect="hold" rules={rules.hold} folded={folded} />
      <Group effect="deny" rules={rules.deny} folded={folded} />
      <div className="rule-text">
        <Lines phrases={terms.filter((term) => !lists.includes(term))} as="p" />
      </div>
      {lists.length > 0 && (
        <Disclosure summary={mandate.sandbox ? "What commands can read, write and reach" : "What commands may set"}>
          <div className="rule-text">
            <Lines phrases={lists} as="p" />
          </div>
        </Disclosure>
      )}
      <Disclosure summary="How rules are read">
        <ul className="summary-notes muted small">
          {READING_NOTES.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      </Disclosure>
    </div>
  );
}
