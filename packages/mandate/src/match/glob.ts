import { anchorsIn, isAnchored } from "../paths/spelling.ts";
import type { Language } from "../types.ts";
import { type TextTest, wildcard } from "./wildcard.ts";

// Glob libraries compile to regular expressions that backtrack, and the agent chooses the text.
// This matcher takes at most (text × pattern) steps.

const MOST_ALTERNATIVES = 256;

/** `null` stands for any run of items. */
type Steps = (TextTest | null)[];

/** `{a,b}c` as `ac` and `bc`; undefined if there would be too many. */
export function expandBraces(pattern: string): string[] | undefined {
  const done: string[] = [];
  const waiting = [pattern];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const group = /\{[^{},]*,[^{}]*\}/.exec(next);
    if (!group) done.push(next);
    else {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
      for (const option of group[0].slice(1, -1).split(",").reverse()) waiting.push(before + option + after);
    }
    if (done.length + waiting.length > MOST_ALTERNATIVES) return undefined;
  }
  return done;
}

export function globFault(glob: string, language: Language): string | undefined {
  if (/^!|[!@+*?]\(/.test(glob)) return "may use *, **, ?, [a-z] and {a,b}, but not ! or groups in ( )";
  // Other matchers give these a meaning, and a deny rule must not silently match nothing.
  if (/\[\[:|\{\w+\.\.\w+\}|\([^/(|]*\|/.test(glob))
    return "may use [0-9] and {a,b}, but not [[:digit:]], {1..3} or (a|b)";
  if (/^(\$|~[^/])/.test(glob) && !isAnchored(glob, language)) {
    return `may start with ${anchorsIn(language)}, but with no other variable`;
  }
  if (glob.includes("\\")) return "must use / between folders; write [*] for a literal *";
  if (glob.split("/").includes("..")) return "must not contain ..";
  return expandBraces(glob) ? undefined : `has more than the limit of ${MOST_ALTERNATIVES} alternatives`;
}

export function isWild(segment: string): boolean {
  return /[*?[]/.test(segment);
}

/** A text that a glob without braces is likely to match, with `filler` for each `*`. */
export function exampleOf(glob: string, filler: string): string {
  return glob
    .replace(/\[[!^][^\]]{1,64}\]|\?/g, "x")
    .replace(/\[(.)[^\]]{0,64}\]/g, "$1")
    .replace(/\*+/g, filler);
}

/** A test of a path's segments, for a glob's segments without braces. */
export function segmentsTest(segments: string[]): (path: string[]) => boolean {
  // Most globs name a plain segment that most paths lack, and are then never compiled.
  const plain = segments.find((segment) => !isWild(segment));
  let steps: Steps | undefined;
  return (path) => {
    if (plain !== undefined && !path.includes(plain)) return false;
    steps ??= segments.map((segment) => (segment === "**" ? null : segmentTest(segment)));
    return follows(steps, path);
  };
}

function segmentTest(segment: string): TextTest {
  if (!/[?[]/.test(segment)) return wildcard(segment);
  const steps = (segment.match(/\[[!^]?\]?[^\]]*\]|./gsu) ?? []).map(characterTest);
  // A folder named `[id]` is more often meant than a choice of `i` or `d`.
  return (name) => name === segment || follows(steps, [...name]);
}

function characterTest(token: string): TextTest | null {
  if (token === "*") return null;
  if (token === "?") return () => true;
  const [, negated, members] = /^\[([!^]?)(.+)\]$/su.exec(token) ?? [];
  if (members === undefined) return (character) => character === token;
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gsu)];
  return (character) => {
    return ranges.some(([, low = "", high = low]) => character >= low && character <= high) === (negated === "");
  };
}

/** On a mismatch, only the latest run takes one item more: an earlier run could gain nothing by it. */
function follows(steps: Steps, items: string[]): boolean {
  let [step, item, runStep, runEnd] = [0, 0, -1, 0];
  while (item < items.length) {
    const test = steps[step];
    if (test === null) {
      runStep = ++step;
      runEnd = item;
    } else if (test?.(items[item] as string)) {
      step++;
      item++;
    } else if (runStep === -1) {
      return false;
    } else {
      step = runStep;
      item = ++runEnd;
    }
  }
  while (steps[step] === null) step++;
  return step === steps.length;
}
