import { canonicalJson } from "@sayso/protocol";
import type { Mandate } from "../types.ts";

export interface Merge {
  mandate: Mandate;
  /** What both sides changed, each in their own way. `mine` was kept. */
  clashes: { kind: "rule" | "setting"; name: string }[];
}

export function sameJson(a: unknown, b: unknown): boolean {
  return canonicalJson(a ?? null) === canonicalJson(b ?? null);
}

/** Joins two edits of one mandate, rule by rule and setting by setting. */
export function mergeMandates(base: Mandate | null, mine: Mandate, theirs: Mandate): Merge {
  const settings = mergeParts(settingsOf(base), settingsOf(mine), settingsOf(theirs));
  const rules = mergeParts(rulesOf(base), rulesOf(mine), rulesOf(theirs));
  return {
    mandate: { ...Object.fromEntries(settings.parts), rules: [...rules.parts.values()] } as Mandate,
    clashes: [
      ...settings.clashes.map((name) => ({ kind: "setting" as const, name })),
      ...rules.clashes.map((name) => ({ kind: "rule" as const, name })),
    ],
  };
}

type Parts = Map<string, unknown>;

function settingsOf(mandate: Mandate | null): Parts {
  return new Map(Object.entries(mandate ?? {}).filter(([name]) => name !== "rules"));
}

function rulesOf(mandate: Mandate | null): Parts {
  return new Map(mandate?.rules.map((rule) => [rule.id, rule]));
}

function mergeParts(base: Parts, mine: Parts, theirs: Parts): { parts: Parts; clashes: string[] } {
  const parts: Parts = new Map();
  const clashes: string[] = [];
  for (const name of new Set([...mine.keys(), ...theirs.keys()])) {
    const changedIn = (side: Parts): boolean => !sameJson(side.get(name), base.get(name));
    if (changedIn(mine) && changedIn(theirs) && !sameJson(mine.get(name), theirs.get(name))) clashes.push(name);
    const kept = (changedIn(mine) ? mine : theirs).get(name);
    if (kept !== undefined) parts.set(name, kept);
  }
  return { parts, clashes };
}
