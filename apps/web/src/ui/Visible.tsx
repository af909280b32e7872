import { codePointName, INVISIBLE_CHARACTER } from "@sayso/protocol";
import type { ReactNode } from "react";

/** Past this many, the rest are spelled out as plain text, so that a flood of them cannot stall the page. */
const MOST_CHIPS = 200;

function isLayout(character: string): boolean {
  return character === "\n" || character === "\t";
}

/** Someone else's text, with each invisible character shown by its code. `multiline` keeps line feeds and tabs. */
export function Visible({ text, multiline = false }: { text: string; multiline?: boolean }): ReactNode {
  const parts: ReactNode[] = [];
  let from = 0;
  for (const { 0: character, index } of text.matchAll(INVISIBLE_CHARACTER)) {
    if (multiline && isLayout(character)) continue;
    if (parts.length >= 2 * MOST_CHIPS) break;
    parts.push(
      text.slice(from, index),
      <span key={index} className="invisible" title="An invisible character">
        {codePointName(character)}
      </span>,
    );
    from = index + character.length;
  }
  const spell = (character: string): string =>
    multiline && isLayout(character) ? character : `<${codePointName(character)}>`;
  return [...parts, text.slice(from).replace(INVISIBLE_CHARACTER, spell)];
}
