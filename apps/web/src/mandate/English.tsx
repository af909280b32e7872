import "./english.css";
import type { Effect } from "@sayso/mandate";
import type { Phrase, Reading, RuleExplanation } from "@sayso/mandate/explain";
import { Ban, CircleCheck, CirclePause, type LucideIcon, TriangleAlert } from "lucide-react";
import { createElement, Fragment, type ReactNode } from "react";
import { type Tone, Visible } from "../ui/index.ts";

export const EFFECTS: Record<Effect, { label: string; heading: string; tone: Tone; icon: LucideIcon }> = {
  allow: { label: "Allow", heading: "Runs without asking", tone: "ok", icon: CircleCheck },
  hold: { label: "Ask", heading: "Always asks", tone: "warn", icon: CirclePause },
  deny: { label: "Deny", heading: "Never runs", tone: "danger", icon: Ban },
};

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

export function readingNow(): Reading {
  return { now: Date.now(), timeZone };
}

/** Elements in a fixed order that have no identity of their own, and so no keys. */
export function inOrder(elements: ReactNode[]): ReactNode {
  return createElement(Fragment, null, ...elements);
}

export function Words({ phrase }: { phrase: Phrase }): ReactNode {
  return inOrder(
    phrase.map((part) =>
      typeof part === "string" ? part : createElement("code", { className: "literal" }, part.literal),
    ),
  );
}

/** Each phrase in an element of its own. */
export function Lines({ phrases, as }: { phrases: Phrase[]; as: "p" | "li" }): ReactNode {
  return inOrder(phrases.map((phrase) => createElement(as, null, <Words phrase={phrase} />)));
}

export function RuleText({ rule }: { rule: RuleExplanation }): ReactNode {
  const { lead, conditions, terms, cautions } = rule;
  const [only] = conditions.length === 1 ? conditions : [];
  const sentence =
    conditions.length > 1
      ? [...lead, " when all of these are true:"]
      : [...lead, ...(only ? [" when ", ...only] : []), "."];
  return (
    <div className="rule-text" data-expired={rule.expired || undefined}>
      <p className="rule-name">
        <strong>
          <Visible text={rule.id} />
        </strong>
        {rule.description && (
          <>
            {" · "}
            <q>
              <Visible text={rule.description} />
            </q>
          </>
        )}
      </p>
      <p>
        <Words phrase={sentence} />
      </p>
      {conditions.length > 1 && (
        <ul>
          <Lines phrases={conditions} as="li" />
        </ul>
      )}
      <Lines phrases={terms} as="p" />
      {cautions.length > 0 && (
        <div className="rule-caution">
          <TriangleAlert size={15} role="img" aria-label="Caution" />
          <div>
            <Lines phrases={cautions} as="p" />
          </div>
        </div>
      )}
    </div>
  );
}
