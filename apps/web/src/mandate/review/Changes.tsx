import "./review.css";
import type { Mandate } from "@sayso/mandate";
import { type Change, type Direction, diffMandates } from "@sayso/mandate/diff";
import { type ReactNode, useMemo } from "react";
import { Badge, type Tone } from "../../ui/index.ts";
import { RuleText, readingNow } from "../English.tsx";
import { ComparedWith, factsIn, Words } from "../Words.tsx";

const DIRECTIONS: Record<Direction, { label: string; tone: Tone }> = {
  widens: { label: "Widens", tone: "warn" },
  narrows: { label: "Narrows", tone: "ok" },
  neutral: { label: "Same access", tone: "neutral" },
};

function titleOf({ kind, before, after }: Change): string {
  if (kind === "setting") return "Changed setting";
  if (before && after) return before.id === after.id ? "Changed rule" : "Renamed rule";
  return after ? "New rule" : "Removed rule";
}

/** A rule or a setting in plain English. */
export type Explained = Change["before"];

function factsOf(side: Explained = []): Set<string> {
  const phrases = Array.isArray(side) ? [side] : [side.lead, ...side.conditions, ...side.terms, ...side.cautions];
  return new Set(phrases.flatMap((phrase) => factsIn(phrase)));
}

/** One version of a rule or setting, with whatever the other lacks marked. */
export function Version({ own, other }: { own: NonNullable<Explained>; other: Explained }): ReactNode {
  return (
    <ComparedWith value={{ facts: factsOf(other), marked: other !== undefined }}>
      {Array.isArray(own) ? (
        <div className="rule-text">
          <p>
            <Words phrase={own} />
          </p>
        </div>
      ) : (
        <RuleText rule={own} />
      )}
    </ComparedWith>
  );
}

function Side({ change, side }: { change: Change; side: "before" | "after" }): ReactNode {
  const [own, other] = side === "before" ? [change.before, change.after] : [change.after, change.before];
  if (!own) return null;
  return (
    <div className="change-side" data-side={side}>
      {other && <span className="change-when">{side === "before" ? "Was" : "Now"}</span>}
      <Version own={own} other={other} />
    </div>
  );
}

export function useChanges(before: Mandate | null, after: Mandate | undefined): Change[] {
  return useMemo(() => (after ? diffMandates(before, after, readingNow()) : []), [before, after]);
}

/** What differs between two mandates, with whatever widens first. */
export function Changes({ before, after }: { before: Mandate | null; after: Mandate }): ReactNode {
  const changes = useChanges(before, after);
  if (changes.length === 0) return <p className="muted small">No rule or setting changes.</p>;
  return (
    <ul className="plain-list stack-sm" aria-label="Changes">
      {changes.map((change) => {
        const { label, tone } = DIRECTIONS[change.direction];
        return (
          <li key={`${change.kind} ${change.id}`} className="change stack-sm" data-tone={tone}>
            <p className="row spread">
              <strong className="small">{titleOf(change)}</strong>
              <Badge tone={tone}>{label}</Badge>
            </p>
            <Side change={change} side="before" />
            <Side change={change} side="after" />
          </li>
        );
      })}
    </ul>
  );
}
