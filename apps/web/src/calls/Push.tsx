import type { BindingOf, Changes, PushedRef } from "@sayso/protocol";
import { type ReactNode, useMemo } from "react";
import { Fold, Notice, plural, Visible } from "../ui/index.ts";
import { Patch } from "./Diff.tsx";
import { type ChangedFile, changedFiles } from "./patches.ts";

/** A diff up to this size is open from the start. */
const LONGEST_OPEN_DIFF = 4000;
const FIRST_COMMITS = 5;

function ShortId({ id }: { id: string }): ReactNode {
  return <code title={id}>{id.slice(0, 7)}</code>;
}

function Commits({ commits }: Pick<Changes, "commits">): ReactNode {
  return (
    <ol className="plain-list bound-commits" aria-label="Commits">
      {commits.map(({ id, subject, author }, index) => (
        <li key={index}>
          <Visible text={subject} />
          <span className="muted">
            <ShortId id={id} /> <Visible text={author} />
          </span>
        </li>
      ))}
    </ol>
  );
}

function File({
  file: { path, added, removed, hidden, patch },
  open,
}: {
  file: ChangedFile;
  open: boolean;
}): ReactNode {
  const counts = added !== undefined && (
    <span className="bound-counts">
      {added > 0 && <span data-tone="ok">+{added}</span>} {!!removed && <span data-tone="danger">−{removed}</span>}
    </span>
  );
  const whyNoDiff = hidden ? "The mandate hides this file" : patch === undefined ? "Not in the diff" : null;
  const summary = (
    <>
      <span className="grow">
        <code>
          <Visible text={path} />
        </code>
        {whyNoDiff && <span className="bound-missing">{whyNoDiff}</span>}
      </span>
      {counts}
    </>
  );
  return (
    <li>
      {patch ? (
        <Fold summary={summary} open={open}>
          <Patch text={patch} />
        </Fold>
      ) : (
        <p>{summary}</p>
      )}
    </li>
  );
}

function Shown({ changes }: { changes: Changes }): ReactNode {
  const { commits, commitCount, fileCount, diff, cut } = changes;
  const files = useMemo(() => changedFiles(changes), [changes]);
  const unlisted = [
    commitCount > commits.length && plural(commitCount - commits.length, "older commit"),
    fileCount > changes.files.length && plural(fileCount - changes.files.length, "more file"),
  ].filter(Boolean);
  return (
    <>
      {commits.length > 0 && <Commits commits={commits.slice(0, FIRST_COMMITS)} />}
      {commits.length > FIRST_COMMITS && (
        <Fold summary={plural(commits.length - FIRST_COMMITS, "earlier commit")}>
          <Commits commits={commits.slice(FIRST_COMMITS)} />
        </Fold>
      )}
      {files.length > 0 && (
        <ul className="plain-list bound-files" aria-label="Changed files">
          {files.map((file, index) => (
            <File key={index} file={file} open={diff.length <= LONGEST_OPEN_DIFF} />
          ))}
        </ul>
      )}
      {(cut || unlisted.length > 0) && (
        <Notice tone="warn" title={cut ? "The diff is cut" : "The lists are cut"}>
          {unlisted.length > 0 && `Not listed: ${unlisted.join(" and ")}. `}The push holds more than is shown here.
        </Notice>
      )}
    </>
  );
}

function Ref({ pushed: { ref, commit, force, shown } }: { pushed: PushedRef }): ReactNode {
  const isTag = ref.startsWith("refs/tags/");
  const name = (
    <code className="bound-name">
      <Visible text={ref.replace(/^refs\/(heads|tags)\//, "")} />
    </code>
  );
  if (commit === null) {
    return (
      <h3 data-tone="danger">
        Delete {isTag && "the tag"} {name} from the remote
      </h3>
    );
  }
  const what = !isTag && shown?.commitCount ? plural(shown.commitCount, "commit") : <ShortId id={commit} />;
  return (
    <>
      <h3 data-tone={force && "danger"}>
        {force ? "Force-push" : "Push"} {what} {isTag ? "as the tag" : "to"} {name}
      </h3>
      {force && <p className="bound-warning">It can replace what is there, and so discard other people's work.</p>}
      {shown && <Shown changes={shown} />}
    </>
  );
}

export function Push({ binding: { remote, refs } }: { binding: BindingOf<"push"> }): ReactNode {
  return (
    <>
      {refs.length === 0 && <h3>Push nothing</h3>}
      {refs.map((pushed, index) => (
        <Ref key={index} pushed={pushed} />
      ))}
      <p className="muted small">
        To{" "}
        <code>
          <Visible text={remote} />
        </code>
      </p>
    </>
  );
}
