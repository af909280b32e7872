import type { Effect } from "@sayso/mandate";
import type { Reading, RuleExplanation } from "@sayso/mandate/explain";
import { Ban, CircleCheck, CirclePause, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, Visible } from "../ui/index.ts";
import { Lines, Words } from "./Words.tsx";

export const EFFECTS: Record<Effect, { label: string; heading: string; tone: Tone; icon: LucideIcon }> = {
  allow: { label: "Allow", heading: "Runs without asking", tone: "ok", icon: CircleCheck },
  hold: { label: "Ask", heading: "Always asks", tone: "warn", icon: CirclePause },
  deny: { label: "Deny", heading: "Never runs", tone: "danger", icon: Ban },
};

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

export function readingNow(): Reading {
  return { now: Date.now(), timeZone };
}

export function RuleText({ rule }: { rule: RuleExplanation }): ReactNode {
  const { lead, conditions, terms, cautions } = rule;
  const [only] = conditions.length === 1 ? conditions : [];
  return (
    <div className="rule-text" data-expired={rule.expired || undefined}>
      <p className="rule-name">
        {rule.description && (
          <q>
            <Visible text={rule.description} />
          </q>
        )}
        <span>
          <Visible text={rule.id} />
        </span>
      </p>
      <p>
        <Words phrase={lead} />
        {conditions.length > 0 && " when "}
        {only && <Words phrase={only} />}
        {conditions.length > 1 ? "all of these are true:" : "."}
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
