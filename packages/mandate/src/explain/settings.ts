import { languageOf } from "../schema/language.ts";
import type { Mandate } from "../types.ts";
import { literal, type Phrase, say, series } from "./phrase.ts";
import { explainSandbox } from "./sandbox.ts";
import { hasExpired, type Reading, spokenDuration, spokenTime } from "./time.ts";

export type Setting = Exclude<keyof Mandate, "rules">;

/** A sentence for each field beside the rules, whether it is given or not. A new field does not compile without one. */
export const SETTING_SENTENCES: Record<Setting, (mandate: Mandate, reading: Reading, beside?: Mandate) => Phrase> = {
  language: (mandate) => say`The mandate is written in language ${languageOf(mandate)}.`,
  sandbox: (mandate, _reading, beside) => explainSandbox(mandate, beside),
  name: ({ name }) => say`The mandate is named ${literal(name)}.`,
  default: (mandate) =>
    mandate.default === "deny" ? say`Any other call is denied.` : say`Any other call waits for a person's approval.`,
  expiresAt(mandate, reading) {
    if (!mandate.expiresAt) return say`The mandate has no end date.`;
    const time = spokenTime(mandate.expiresAt, reading);
    return hasExpired(mandate, reading.now)
      ? say`The mandate ended on ${time}. It allows nothing, and its deny rules still apply.`
      : say`The mandate ends on ${time}. After that it allows nothing.`;
  },
  requests({ requests: { openFor = "24h", coolFor = "10m" } = {} }) {
    return say`A request stays open for ${spokenDuration(openFor)}, and a denial answers identical retries for ${spokenDuration(coolFor)}.`;
  },
  safeVariables({ safeVariables = [] }) {
    if (safeVariables.length === 0) return say`No command pattern allows a command that sets a variable.`;
    const settings = safeVariables.map((entry) =>
      entry.includes("=") ? literal(entry) : say`${literal(entry)} (to any value)`,
    );
    return say`An allowed shell command may set ${series(settings, "and")}.`;
  },
};
