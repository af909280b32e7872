import type { Deed } from "../effects/deeds.ts";
import type { Effects } from "../effects/effects.ts";
import { emptyCommand } from "../shell/model.ts";
import { shellTest } from "../shell/patterns.ts";
import type { Budget } from "./budget.ts";
import { any, not, type Truth, UNKNOWN } from "./truth.ts";

/** A test of one command under language 2. With `atFaceValue`, what is decided at run time raises no doubt. */
export type EffectsTest = (effects: Effects, atFaceValue: boolean, budget: Budget) => Truth;

function doesAny(listed: Deed[]): EffectsTest {
  return ({ deeds, maybe, unsure }, atFaceValue) => {
    if (deeds.some((deed) => listed.includes(deed))) return true;
    return (maybe.some((deed) => listed.includes(deed)) || (unsure && !atFaceValue)) && UNKNOWN;
  };
}

export function doesTest(listed: Deed[], allowing: boolean): EffectsTest {
  if (!allowing) return doesAny(listed);
  return ({ deeds, maybe, unsure }, atFaceValue) => {
    const isListed = (deed: Deed): boolean => listed.includes(deed);
    if (deeds.length + maybe.length === 0 || !deeds.every(isListed)) return false;
    return (maybe.every(isListed) && (atFaceValue || !unsure)) || UNKNOWN;
  };
}

export function doesNotTest(listed: Deed[]): EffectsTest {
  const test = doesAny(listed);
  return (...args) => not(test(...args));
}

/** A pattern may be written for the command itself or for any wrapper that runs it. */
export function patternsTest(patterns: string[], allowing: boolean): EffectsTest {
  const test = shellTest(patterns, allowing);
  return ({ command, via, opaque, guessed }, atFaceValue, budget) => {
    return any([command.words, ...via], (words) => {
      const spelled = atFaceValue ? words.map((word) => ({ ...word, known: true })) : words;
      const truth = test({ ...emptyCommand(), words: spelled, opaque: opaque && !atFaceValue }, budget);
      return truth === true && guessed && !allowing && words === command.words ? UNKNOWN : truth;
    });
  };
}
