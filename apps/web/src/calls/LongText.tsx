import { type ReactNode, useState } from "react";
import { Button, plural, Visible } from "../ui/index.ts";
import { type Mark, TEXT_STEP } from "./layout.ts";

const TAIL = 2000;
const MOST_MARKS = 100;

function marked(text: string, marks: Mark[], from: number, to: number): ReactNode[] {
  const parts: ReactNode[] = [];
  let at = from;
  for (const mark of marks.toSorted((a, b) => a.start - b.start).slice(0, MOST_MARKS)) {
    const [start, end] = [Math.max(mark.start, at), Math.min(mark.end, to)];
    if (start >= end) continue;
    parts.push(
      <Visible key={`before ${start}`} text={text.slice(at, start)} multiline />,
      <mark key={start}>
        <span className="mark-label" aria-label="Held for:" role="img" />
        <Visible text={text.slice(start, end)} multiline />
      </mark>,
    );
    at = end;
  }
  return [...parts, <Visible key="rest" text={text.slice(at, to)} multiline />];
}

/** Moves a cut out of the middle of a surrogate pair. */
function cutAt(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index;
}

/** Whole and wrapped. Only text too long for a page comes in steps, with its end in view and the gap named. */
export function LongText({
  text,
  marks = [],
  isCode = false,
}: {
  text: string;
  marks?: Mark[];
  isCode?: boolean;
}): ReactNode {
  const [steps, setSteps] = useState(1);
  const tail = cutAt(text, text.length - TAIL);
  const head = cutAt(text, steps * TEXT_STEP);
  const block = (from: number, to: number): ReactNode => (
    <pre key={from} className="code-block call-text" data-code={isCode || undefined}>
      {marked(text, marks, from, to)}
    </pre>
  );
  if (head >= tail) return block(0, text.length);
  return (
    <div className="stack-sm">
      {block(0, head)}
      <div className="call-gap" data-tone="warn">
        <strong>{plural(tail - head, "character")} not shown here</strong>
        <Button size="small" onClick={() => setSteps(steps + 1)}>
          Show more
        </Button>
      </div>
      {block(tail, text.length)}
    </div>
  );
}
