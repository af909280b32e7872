import "./english.css";
import type { Phrase, Series } from "@sayso/mandate/explain";
import { createContext, createElement, Fragment, type ReactNode, useContext, useState } from "react";

const LONGEST_UNFOLDED = 7;
const SHOWN_WHEN_FOLDED = 4;

/** Where a change is shown: the `factsIn` its other side. Whatever that lacks is never folded away, and may be marked. */
export const ComparedWith = createContext<{ facts: ReadonlySet<string>; marked: boolean } | null>(null);

/** Each part with the words that lead to it, since "starts with `git`" and "is exactly `git`" differ. */
function introduced(phrase: Phrase, opening: string): [Phrase[number], string][] {
  let words = opening;
  return phrase.map((part) => {
    if (typeof part === "string") words = part;
    return [part, words];
  });
}

export function factsIn(phrase: Phrase, opening = ""): string[] {
  return introduced(phrase, opening).flatMap(([part, words]) => {
    if (typeof part === "string") return [];
    return "items" in part ? part.items.flatMap((item) => factsIn(item, words)) : [`${words}\n${part.literal}`];
  });
}

/** Elements whose only identity is their place. */
function inOrder(elements: ReactNode[]): ReactNode {
  return elements.map((element, at) => createElement(Fragment, { key: at }, element));
}

function Chip({ text, opening }: { text: string; opening: string }): ReactNode {
  const other = useContext(ComparedWith);
  const chip = <code className="literal">{text}</code>;
  return other?.marked && !other.facts.has(`${opening}\n${text}`) ? <mark className="differs">{chip}</mark> : chip;
}

function Items({ series: { items, conjunction }, opening }: { series: Series; opening: string }): ReactNode {
  const other = useContext(ComparedWith);
  const [unfolded, setUnfolded] = useState(false);
  const differs = (item: Phrase): boolean =>
    other !== null && factsIn(item, opening).some((fact) => !other.facts.has(fact));
  const kept = items.filter((item, at) => at < SHOWN_WHEN_FOLDED || items.length <= LONGEST_UNFOLDED || differs(item));
  const folded = items.length - kept.length;
  const shown = unfolded ? items : kept;
  const last = shown.length === items.length ? shown.length - 1 : shown.length;
  const elements = shown.flatMap((phrase, at) => [
    at > 0 && (at === last ? ` ${conjunction} ` : ", "),
    createElement(Words, { phrase, opening }),
  ]);
  return (
    <>
      {inOrder(elements)}
      {folded > 0 && (unfolded ? " " : ` ${conjunction} `)}
      {folded > 0 && (
        <button type="button" className="unfold" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? "(fold)" : `${folded} more`}
        </button>
      )}
    </>
  );
}

export function Words({ phrase, opening: first = "" }: { phrase: Phrase; opening?: string }): ReactNode {
  return inOrder(
    introduced(phrase, first).map(([part, opening]) => {
      if (typeof part === "string") return part;
      return "items" in part
        ? createElement(Items, { series: part, opening })
        : createElement(Chip, { text: part.literal, opening });
    }),
  );
}

/** Each phrase in an element of its own. */
export function Lines({ phrases, as }: { phrases: Phrase[]; as: "p" | "li" }): ReactNode {
  return inOrder(phrases.map((phrase) => createElement(as, null, createElement(Words, { phrase }))));
}
