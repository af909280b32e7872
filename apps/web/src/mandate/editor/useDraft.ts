import { type Mandate, readMandate } from "@sayso/mandate";
import { type Clash, mergeMandates, type Side } from "@sayso/mandate/diff";
import { mandateText } from "@sayso/mandate/explain";
import { blankMandate } from "@sayso/mandate/suggest";
import type { Fault } from "@sayso/protocol";
import type { MandateVersion, Page } from "@sayso/protocol/api";
import { useLayoutEffect, useMemo } from "react";
import { useApi } from "../../api/index.ts";
import { sameJson } from "../../signing/index.ts";
import type { Mandated } from "../useMandated.ts";
import { readText } from "./mandate-text.ts";
import { useSaved } from "./useSaved.ts";

interface Saved {
  text: string;
  /** The version that the work began from, and its text. */
  baseVersion: number;
  baseText: string;
  /** The text that was last put up for signing, which may have been signed with no reply. */
  reviewedText?: string;
  /** How each clash with one newer version is to be settled. */
  choices?: { version: number; sides: Record<string, Side> };
}

export interface Draft {
  text: string;
  /** Absent while the text has faults. */
  mandate: Mandate | undefined;
  faults: Fault[];
  isEdited: boolean;
  /** The mandate that the work began from, once another has been signed since. */
  overtaken: Mandate | undefined;
  /** What this work and the newest version changed differently. Each needs a choice before they merge. */
  clashes: (Clash & { chosen: Side | undefined })[];
  setText(text: string): void;
  setMandate(mandate: Mandate): void;
  /** While a form is open, the draft stays on its version, so that saving cannot quietly undo a newer one. */
  setFormOpen(open: boolean): void;
  choose(clashKey: string, side: Side): void;
  /** Carries this work over to the newest version. */
  merge(): void;
  markReviewed(): void;
  /** Ends the draft, unless another tab has typed more while the passkey was asked. */
  markSigned(): void;
  discard(): void;
}

/** The version that followed `baseVersion`. Only that one can be a draft that began there. */
function useSuccessor({ agent, latest, version }: Mandated, baseVersion = version): Mandate | undefined {
  const path = `/v1/agents/${agent.id}/mandates?limit=1&cursor=${baseVersion + 2}`;
  const older = useApi<Page<MandateVersion>>(null, version > baseVersion + 1 ? path : null).data?.items[0];
  const fetched = useMemo(() => older && readMandate(older.mandate), [older]);
  return version === baseVersion + 1 ? (latest ?? undefined) : fetched;
}

/** The work without whatever of it has been signed, whether or not this browser heard that it was. */
function unsigned(saved: Saved | null, successor: Mandate | undefined): Saved | null {
  if (!saved || !successor) return saved;
  const wasSigned = (text?: string): boolean =>
    text !== undefined && sameJson(readText(text).mandate ?? null, successor);
  if (wasSigned(saved.text)) return null;
  return wasSigned(saved.reviewedText)
    ? { text: saved.text, baseVersion: saved.baseVersion + 1, baseText: mandateText(successor) }
    : saved;
}

/** The mandate being written. Its text is the one source, which the forms rewrite. */
export function useDraft(mandated: Mandated): Draft {
  const { agent, latest, version } = mandated;
  const [stored, save] = useSaved<Saved>(`mandate.${agent.id}`);
  const successor = useSuccessor(mandated, stored?.baseVersion);
  const saved = useMemo(() => unsigned(stored, successor), [stored, successor]);
  useLayoutEffect(() => {
    if (saved !== stored) save(saved);
  });

  const signedText = useMemo(
    () => mandateText(latest ?? { ...blankMandate(agent.languages), name: agent.name }),
    [latest, agent.name, agent.languages],
  );
  const text = saved?.text ?? signedText;
  const { mandate, faults } = useMemo(() => readText(text), [text]);
  const isBehind = saved !== null && saved.baseVersion !== version && !(mandate && sameJson(mandate, latest));
  const baseText = isBehind ? saved.baseText : undefined;
  const overtaken = useMemo(() => (baseText === undefined ? undefined : readText(baseText).mandate), [baseText]);
  const sides = saved?.choices?.version === version ? saved.choices.sides : undefined;
  const merged = useMemo(
    () =>
      overtaken && mandate && mergeMandates(overtaken, mandate, latest ?? mandate, (key) => sides?.[key] ?? "theirs"),
    [overtaken, mandate, latest, sides],
  );

  const fromNewest = (next: string): void =>
    save(next === signedText ? null : { text: next, baseVersion: version, baseText: signedText });
  function setText(next: string): void {
    if (saved && (isBehind || (saved.reviewedText && saved.baseVersion === version))) save({ ...saved, text: next });
    else fromNewest(next);
  }
  return {
    text,
    mandate,
    faults,
    isEdited: text !== signedText,
    overtaken,
    clashes: merged?.clashes.map((clash) => ({ ...clash, chosen: sides?.[clash.key] })) ?? [],
    setText,
    setMandate: (next) => setText(mandateText(next)),
    setFormOpen(open) {
      if (open && !saved) save({ text, baseVersion: version, baseText: text });
      if (!open && saved?.text === saved?.baseText) save(null);
    },
    choose: (key, side) => saved && save({ ...saved, choices: { version, sides: { ...sides, [key]: side } } }),
    merge: () => merged && fromNewest(mandateText(merged.mandate)),
    markReviewed: () => saved && save({ ...saved, reviewedText: text }),
    markSigned: () => save(null, (current) => current?.text === text),
    discard: () => save(null),
  };
}
