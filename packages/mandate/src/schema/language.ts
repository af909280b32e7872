import { EVERY_PATH, type Language, type Mandate, PATH_ROLES, type PathSelector, SELECTORS } from "../types.ts";
import { described } from "./checks.ts";

/** Also the `evaluator` of the entries that are judged by this mandate. An agent without a mandate is judged in 1. */
export function languageOf(mandate: Pick<Mandate, "language"> | null | undefined): Language {
  return mandate?.language ?? 1;
}

/** Whether an `arg` is worked out from the call. In language 1, `$command` is an argument's name like any other. */
export function isSelector(arg: unknown, language: Language): boolean {
  return language === 1 ? arg === EVERY_PATH : SELECTORS.some((selector) => selector === arg);
}

export function isPathSelector(arg: string, language: Language): arg is PathSelector {
  return arg === EVERY_PATH || (language > 1 && PATH_ROLES.some((selector) => selector === arg));
}

export const languageField = described({ enum: [1, 2] }, (value, position) => {
  if (value === 2) return;
  const isLater = Number.isInteger(value) && (value as number) > 2;
  position.fault(isLater ? "is newer than this Sayso knows: upgrade it" : "must be 2, or left out for language 1");
});
