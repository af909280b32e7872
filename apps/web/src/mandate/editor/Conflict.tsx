import type { Merge } from "@sayso/mandate/diff";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button, Disclosure, Notice, toast, Visible } from "../../ui/index.ts";
import { Changes } from "../review/Changes.tsx";
import type { Mandated } from "../useMandated.ts";
import type { Draft } from "./useDraft.ts";

/** Another admin signed first. Nothing can be signed until the two edits are joined, or this one is discarded. */
export function Conflict({ mandated: { newest, latest }, draft }: { mandated: Mandated; draft: Draft }): ReactNode {
  const [clashes, setClashes] = useState<Merge["clashes"]>([]);
  const { overtaken } = draft;
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (overtaken) notice.current?.scrollIntoView({ block: "nearest" });
  }, [overtaken]);

  function merge(): void {
    setClashes(draft.merge());
    toast("Your changes now sit on top of the newest version.");
  }
  if (!overtaken) {
    const names = clashes.map(({ kind, name }) => `the ${kind} “${name}”`).join(", ");
    return (
      clashes.length > 0 &&
      draft.isEdited && (
        <Notice tone="warn" title="You both changed the same thing">
          Your draft keeps your own version of <Visible text={names} />. The review shows what that undoes.
        </Notice>
      )
    );
  }
  const title = newest
    ? `${newest.signedBy.name} signed version ${newest.version} while you were editing`
    : "The version that you were editing is gone";
  return (
    <div ref={notice}>
      <Notice tone="danger" title={<Visible text={title} />}>
        <div className="stack-sm">
          <p>
            Nothing you typed is lost.{" "}
            {draft.mandate ? "Merge to keep both sets of changes." : "Fix the errors in your JSON, then merge."}
          </p>
          {latest && (
            <Disclosure summary="What they changed" open>
              <Changes before={overtaken} after={latest} />
            </Disclosure>
          )}
          <div>
            <Button variant="primary" size="small" disabled={!draft.mandate} onClick={merge}>
              Merge with my changes
            </Button>
          </div>
        </div>
      </Notice>
    </div>
  );
}
