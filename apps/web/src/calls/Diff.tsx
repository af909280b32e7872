import { diffLines } from "diff";
import { type ReactNode, useMemo } from "react";
import { Visible } from "../ui/index.ts";
import { LongText } from "./LongText.tsx";

const LONGEST_DIFF = 60_000;
const MOST_CHANGED_LINES = 600;

const KINDS = {
  added: { Tag: "ins", sign: "+", label: "Added:" },
  removed: { Tag: "del", sign: "−", label: "Removed:" },
  kept: { Tag: "span", sign: " ", label: "Unchanged:" },
} as const;

/** Both texts whole, line by line. When they are too long or too different to compare, one after the other. */
export function Diff({ before, after }: { before: string; after: string }): ReactNode {
  const changes = useMemo(
    () =>
      before.length + after.length > LONGEST_DIFF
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
  return (
    <div className="code-block diff">
      {changes.map(({ added, removed, value }, index) => {
        const { Tag, sign, label } = KINDS[added ? "added" : removed ? "removed" : "kept"];
        const text = value.replace(/\n$/, "");
        return (
          <Tag key={index} className="diff-part">
            <span className="diff-sign" role="img" aria-label={label} data-sign={sign} />
            <span className="diff-text">
              <Visible text={`${text}\n`} multiline />
            </span>
          </Tag>
        );
      })}
      {endsDiffer && (
        <p className="diff-note">Only the {after.endsWith("\n") ? "new" : "old"} text ends in a line break.</p>
      )}
    </div>
  );
}
