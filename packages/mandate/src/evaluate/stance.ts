import type { Language } from "../types.ts";
import { memo } from "./memo.ts";
import type { Action, Subject } from "./subject.ts";
import type { Truth } from "./truth.ts";

export type ActionTest = (action: Action) => Truth;

/** How the rule that holds a condition reads it. */
export interface Stance {
  allowing: boolean;
  /** It is written for the sandbox, which makes what is decided at run time harmless. */
  trustsSandbox: boolean;
  language: Language;
}

export function takesAtFaceValue({ allowing, trustsSandbox }: Stance, { excused }: Action): boolean {
  return allowing && trustsSandbox && excused === true;
}

export function oncePerCall(test: (subject: Subject) => Truth): ActionTest {
  return ({ subject, command }) => (command ? memo(subject.answers, test, () => test(subject)) : test(subject));
}
