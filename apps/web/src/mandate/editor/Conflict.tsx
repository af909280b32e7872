import { languageOf, type Mandate } from "@sayso/mandate";
import type { Clash, Side } from "@sayso/mandate/diff";
import { explainRule, SETTING_SENTENCES, type Setting } from "@sayso/mandate/explain";
import { type ReactNode, useEffect, useRef } from "react";
import { Button, Card, Choices, Disclosure, Notice, toast, Visible } from "../../ui/index.ts";
import { readingNow } from "../English.tsx";
import { Changes, type Explained, Version } from "../review/Changes.tsx";
import type { Mandated } from "../useMandated.ts";
import type { Draft } from "./useDraft.ts";

function explainSide(clash: Clash, side: Side, mandate: Mandate): Explained {
  if (clash.kind === "rule") return clash[side] && explainRule(clash[side], readingNow(), languageOf(mandate));
  return SETTING_SENTENCES[clash.name as Setting]({ ...mandate, [clash.name]: clash[side] }, readingNow());
}

function Clashes({ draft, mandate }: { draft: Draft; mandate: Mandate }): ReactNode {
  return draft.clashes.map((clash) => {
    const [mine, theirs] = [explainSide(clash, "mine", mandate), explainSide(clash, "theirs", mandate)];
    const outcome = (own: Explained, other: Explained): ReactNode =>
      own ? <Version own={own} other={other} /> : "The rule is removed.";
    return (
      <div key={clash.key} className="clash">
        <Choices<Side | "">
          label={clash.kind === "rule" ? "You both changed this rule" : "You both changed this setting"}
          value={clash.chosen ?? ""}
          options={[
            { value: "theirs", label: "Keep theirs", hint: outcome(theirs, mine) },
            { value: "mine", label: "Keep mine", hint: outcome(mine, theirs) },
          ]}
          onChange={(side) => side && draft.choose(clash.key, side)}
        />
      </div>
    );
  });
}

/** Another admin signed first. Nothing can be signed until the two edits are joined, or this one is discarded. */
export function Conflict({ mandated: { newest, latest }, draft }: { mandated: Mandated; draft: Draft }): ReactNode {
  const { overtaken, mandate, clashes } = draft;
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (overtaken) notice.current?.scrollIntoView({ block: "nearest" });
  }, [overtaken]);
  if (!overtaken) return null;

  function merge(): void {
    draft.merge();
    toast("Your changes now sit on top of the newest version.");
  }
  function nextStep(): string {
    if (!mandate) return "Fix the errors in your JSON, then merge.";
    return clashes.length > 0
      ? "Choose where you both changed the same thing. Everything else merges."
      : "Merge to keep both sets of changes.";
  }
  const title = newest
    ? `${newest.signedBy.name} signed version ${newest.version} while you were editing`
    : "The version that you were editing is gone";
  return (
    <Card>
      <div ref={notice}>
        <Notice tone="danger" title={<Visible text={title} />}>
          Nothing you typed is lost. {nextStep()}
        </Notice>
      </div>
      {latest && (
        <Disclosure summary="What they changed" open={clashes.length === 0}>
          <Changes before={overtaken} after={latest} />
        </Disclosure>
      )}
      {mandate && <Clashes draft={draft} mandate={mandate} />}
      <div>
        <Button variant="primary" disabled={!mandate || clashes.some(({ chosen }) => !chosen)} onClick={merge}>
          Merge with my changes
        </Button>
      </div>
    </Card>
  );
}
