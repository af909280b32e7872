import type { Mandate } from "@sayso/mandate";
import { type Merge, mergeMandates } from "@sayso/mandate/diff";
import type { Fault } from "@sayso/protocol";
import { useMemo } from "react";
import { sameJson } from "../../signing/index.ts";
import type { Mandated } from "../useMandated.ts";
import { mandateText, readText } from "./mandate-text.ts";
import { useSaved } from "./useSaved.ts";

interface Saved {
  text: string;
  /** The version that the work began from, and its text. */
  baseVersion: number;
  baseText: string;
}

export interface Draft {
  text: string;
  /** Absent while the text has faults. */
  mandate: Mandate | undefined;
  faults: Fault[];
  isEdited: boolean;
  /** The mandate that the work began from, once another has been signed since. */
  overtaken: Mandate | undefined;
  setText(text: string): void;
  setMandate(mandate: Mandate): void;
  /** While a form is open, the draft stays on its version, so that saving cannot quietly undo a newer one. */
  setFormOpen(open: boolean): void;
  /** Carries this work over to the newest version. */
  merge(): Merge["clashes"];
  discard(): void;
}

/** The mandate being written. Its text is the one source, which the forms rewrite. */
export function useDraft({ agent, latest, version }: Mandated): Draft {
  const [saved, save] = useSaved<Saved>(`mandate.${agent.id}`);
  const signedText = useMemo(() => mandateText(latest ?? { name: agent.name, rules: [] }), [latest, agent.name]);
  const text = saved?.text ?? signedText;
  const { mandate, faults } = useMemo(() => readText(text), [text]);
  const isBehind = saved !== null && saved.baseVersion !== version && !(mandate && sameJson(mandate, latest));
  const baseText = isBehind ? saved.baseText : undefined;
  const overtaken = useMemo(() => (baseText === undefined ? undefined : readText(baseText).mandate), [baseText]);

  const fromNewest = (next: string): void =>
    save(next === signedText ? null : { text: next, baseVersion: version, baseText: signedText });
  const setText = (next: string): void => (isBehind ? save({ ...saved, text: next }) : fromNewest(next));
  return {
    text,
    mandate,
    faults,
    isEdited: text !== signedText,
    overtaken,
    setText,
    setMandate: (next) => setText(mandateText(next)),
    setFormOpen(open) {
      if (open && !saved) save({ text, baseVersion: version, baseText: text });
      if (!open && saved?.text === saved?.baseText) save(null);
    },
    merge() {
      if (!mandate) return [];
      const merged = mergeMandates(overtaken ?? null, mandate, latest ?? mandate);
      fromNewest(mandateText(merged.mandate));
      return merged.clashes;
    },
    discard: () => save(null),
  };
}
