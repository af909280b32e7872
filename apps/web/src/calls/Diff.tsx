import { diffLines } from "diff";
import { type ReactNode, useMemo } from "react";
import { Visible } from "../ui/index.ts";
import { LongText } from "./LongText.tsx";
import { TEXT_STEP } from "./layout.ts";
import { type Stretch, stretchesOf } from "./patches.ts";

const MOST_CHANGED_LINES = 600;
const MOST_STRETCHES = 2000;

const KINDS = {
  added: { Tag: "ins", sign: "+", label: "Added:" },
  removed: { Tag: "del", sign: "−", label: "Removed:" },
  kept: { Tag: "span", sign: " ", label: "Unchanged:" },
} as const;

function Lines({ kind, text }: Stretch): ReactNode {
  const lines = (
    <span className="diff-text">
      <Visible text={text} multiline />
    </span>
  );
  if (kind === "place" || kind === "file" || kind === "deletion")
    return <span className={`diff-part diff-${kind}`}>{lines}</span>;
  const { Tag, sign, label } = KINDS[kind];
  return (
    <Tag className="diff-part">
      <span className="diff-sign" role="img" aria-label={label} data-sign={sign} />
      {lines}
    </Tag>
  );
}

function Stretches({ stretches, children }: { stretches: Stretch[]; children?: ReactNode }): ReactNode {
  return (
    <div className="code-block diff">
      {stretches.map((stretch, index) => (
        <Lines key={index} {...stretch} />
      ))}
      {children}
    </div>
  );
}

/** A patch in git's form or a coding agent's. One that is too large to colour is shown as plain text. */
export function Patch({ text }: { text: string }): ReactNode {
  const stretches = useMemo(() => (text.length > TEXT_STEP ? null : stretchesOf(text)), [text]);
  return stretches && stretches.length <= MOST_STRETCHES ? (
    <Stretches stretches={stretches} />
  ) : (
    <LongText text={text} />
  );
}

/** Both texts whole, line by line. When they are too long or too different to compare, one after the other. */
export function Diff({ before, after }: { before: string; after: string }): ReactNode {
  const changes = useMemo(
    () =>
      before.length + after.length > TEXT_STEP
        ? undefined
        : diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES }),
    [before, after],
  );
  if (!changes) {
    return (
      <div className="stack-sm">
        <span className="call-name">Before</span>
        <LongText text={before} />
        <span className="call-name">After</span>
        <LongText text={after} />
      </div>
    );
  }
  const endsDiffer = before !== "" && after !== "" && before.endsWith("\n") !== after.endsWith("\n");
  const stretches = changes.map(
    ({ added, removed, value }): Stretch => ({
      kind: added ? "added" : removed ? "removed" : "kept",
      text: `${value.replace(/\n$/, "")}\n`,
    }),
  );
  return (
    <Stretches stretches={stretches}>
      {endsDiffer && (
        <p className="diff-note">Only the {after.endsWith("\n") ? "new" : "old"} text ends in a line break.</p>
      )}
    </Stretches>
  );
}
