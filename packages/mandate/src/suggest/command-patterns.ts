import type { Deed } from "../effects/deeds.ts";
import { readingOf } from "../effects/parse.ts";
import type { Action } from "../evaluate/subject.ts";
import { isInterpreter, isLauncher } from "../explain/programs.ts";
import { soundsDestructive, soundsGrave } from "./argument-roles.ts";
import { isBareInterpreter, isPlain, knownStart, programLength, type Stem, stemOf } from "./command-stem.ts";
import { deedsOf } from "./parts.ts";
import type { Width } from "./scope.ts";

/** The tables read every word of such a command, so a `does` condition keeps its dangerous relatives out. */
const UNDERSTOOD: ReadonlySet<Deed> = new Set<Deed>([
  "read",
  "write",
  "build",
  "install",
  "commit",
  "connect",
  "pull",
  "push",
  "read-forge",
  "pull-request",
]);

/** The tables know what kind of thing such a command does, and only its own words say more. */
const OPAQUE: ReadonlySet<Deed> = new Set<Deed>(["run", "cloud", "container", "change-forge"]);

/** Language 1 has no `does`, so it leaves open only commands none of whose options writes a file or runs another. */
const HARMLESS_WITH_ANY_WORDS = new Set(
  `ls, cat, head, tail, wc, grep, cd, stat, du, diff, cut, jq, mkdir, touch, pwd, echo, which, df, tr, basename, dirname,
  pytest, jest, vitest, tsc, eslint, prettier, ruff, mypy, black, python -m pytest, python3 -m pytest, npx jest,
  npx vitest, npx tsc, npx eslint, git status, git add, git commit, git rev-parse, git ls-files, npm ls, npm view,
  pip list, pip show, gh pr view, gh pr list, gh pr diff, gh pr checks, gh issue view, gh issue list, gh run view,
  gh run list`.split(/,\s+/),
);

/** Each further word is another task. */
const TAKES_MANY_TASKS = /^(make|just|task|rake|mise|mvnw?|gradlew?|turbo|nx|git)$/;

/** `undefined` where an agent's `*` would become a wildcard, or the open end could be any code. */
export function patternOf(words: string[], isOpen: boolean): string | undefined {
  if (words.length === 0 || words.some((word) => word === "" || /[*\s]/.test(word))) return undefined;
  const last = words.at(-1) ?? "";
  if (isOpen && (isBareInterpreter(words) || isInterpreter(last) || isLauncher(last))) return undefined;
  return words.join(" ") + (isOpen ? " *" : "");
}

export const wordsOf = ({ command }: Action): string[] => command?.words.map(({ text }) => text) ?? [];

export function isUnderstood({ effects }: Action): boolean {
  return effects !== undefined && deedsOf(effects).every((deed) => UNDERSTOOD.has(deed));
}

/** Whether a rule may cover more than this very command. One that discards work or adds a package, say, may not. */
export function mayBeWidened({ effects, command, leaves }: Action): boolean {
  const { deeds: sure, maybe } = effects ?? readingOf(command?.words ?? []);
  const deeds = [...sure, ...maybe];
  return deeds.every((deed) => UNDERSTOOD.has(deed) || OPAQUE.has(deed)) && !(leaves && deeds.includes("run"));
}

export const soundsRisky = (words: string[]): boolean =>
  soundsGrave(words.join(" ")) || soundsDestructive(words.join(" "));

/** The program and the subcommands that its table knows, if the words start with them. */
function tableStem(words: string[], name: string): string[] {
  const subcommands = name.split(" ").slice(1);
  return words.slice(0, subcommands.every((word, at) => words[at + 1] === word) ? subcommands.length + 1 : 1);
}

/** The first words that say what a command does. If it is routine, the rest may be left open. */
export function stemFor(action: Action): Stem {
  const { effects, command } = action;
  const words = wordsOf(action);
  const routine = (stem: string[]): Stem => ({ words: stem, isRoutine: true, hasSubcommand: true });
  if (effects && isUnderstood(action)) {
    const isScript = isInterpreter(effects.name) && programLength(words) > 1;
    return routine(isScript ? words.slice(0, programLength(words)) : tableStem(words, effects.name));
  }
  const harmless = effects ? undefined : knownStart(words, HARMLESS_WITH_ANY_WORDS);
  if (harmless) return routine(words.slice(0, harmless));
  const reading = effects && command && readingOf(command.words);
  // What `rtk git diff` seems to run is judged on its own.
  const [inner] = reading?.guessesInner ? reading.inner : [];
  if (Array.isArray(inner)) {
    const start = words.length - inner.length;
    const stem = tableStem(words.slice(start), readingOf(inner).name);
    if (stem.length > 1) return routine([...words.slice(0, start), ...stem]);
  }
  const named = effects?.deeds.includes("change-forge") && words[1] !== "api" ? words.slice(0, 3) : [];
  if (named.length === 3 && named.every(isPlain) && !soundsRisky(named)) return routine(named);
  const stem = stemOf(words);
  const isClosed = soundsRisky(stem.words) || TAKES_MANY_TASKS.test(words[0] ?? "");
  return isClosed ? { words: stem.words, isRoutine: false, hasSubcommand: false } : stem;
}

/** Outside the sandbox, an option such as `--kubeconfig` can run what the agent wrote, and no table would know. */
export function takesAnyOption(action: Action, leavesSandbox: boolean): boolean {
  return !leavesSandbox || isUnderstood(action) || action.effects?.deeds.includes("change-forge") === true;
}

/** The pattern for commands like this one. `undefined` where its words cannot be written as one. */
export function patternFor(action: Action, width: Exclude<Width, "exact">, leavesSandbox: boolean): string | undefined {
  const words = wordsOf(action);
  if (!mayBeWidened(action) || !takesAnyOption(action, leavesSandbox)) return patternOf(words, false);
  const stem = stemFor(action);
  if (width === "similar") return stem.isRoutine ? patternOf(stem.words, true) : patternOf(words, false);
  // A script's own subcommands open with it, and a program's first one stays.
  const named = programLength(words);
  const length = Math.min(stem.words.length, named === 1 && !words[0]?.includes("/") ? 2 : named);
  return patternOf(words.slice(0, length), true);
}
