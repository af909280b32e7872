import { diffArrays } from "diff";

/** Past this, lines are paired by position alone. */
const MOST_CHANGED_LINES = 2000;

/** A text box shows, and gives back, every line end as a line feed. */
export function asInTextBox(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * Puts the original's line ends back into what came out of a text box. A line that was kept or rewritten ends as it
 * did, and a new one like the line before it.
 */
export function withLineEndsOf(original: string, typed: string): string {
  if (!original.includes("\r")) return typed;
  const ends = original.match(/\r\n?|\n/g) ?? [];
  const [before, after] = [original, typed].map((text) => asInTextBox(text).split("\n")) as [string[], string[]];
  const changes = diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];

  const newEnds: string[] = [];
  let next = 0;
  let replaced: string[] = [];
  for (const { value, added, removed } of changes) {
    const own = added ? replaced : ends.slice(next, next + value.length);
    if (!added) next += value.length;
    replaced = removed ? own : [];
    if (!removed) for (const index of value.keys()) newEnds.push(own[index] ?? newEnds.at(-1) ?? ends[0] ?? "\n");
  }

  let last = "";
  const lines = after.slice(0, -1).map((line, index) => {
    // A carriage return and then a line feed would read as one line end.
    last = last === "\r" && line === "" && newEnds[index] === "\n" ? "\r" : (newEnds[index] as string);
    return line + last;
  });
  return lines.join("") + after.at(-1);
}
