import { canonicalJson } from "@sayso/protocol";
import type { Action } from "../evaluate/subject.ts";
import { runsItsInput } from "../suggest/argument-roles.ts";
import {
  isUnderstood,
  mayBeWidened,
  patternOf,
  soundsRisky,
  stemFor,
  takesAnyOption,
  wordsOf,
} from "../suggest/command-patterns.ts";
import { onlyFetches, type Stem } from "../suggest/command-stem.ts";
import { commandScope, foldersOf, leavesSandbox } from "../suggest/part-scope.ts";
import { deedsOf, fits, pathsOf } from "../suggest/parts.ts";
import { type Obstacle, obstacle, type Scope } from "../suggest/scope.ts";
import type { Condition } from "../types.ts";
import { areaFor, NO_FOLDER } from "./areas.ts";
import { exampleOf, mayBeSecret } from "./examples.ts";
import type { Habit } from "./habit.ts";
import { makeRoom, type Sighting, sum, tallyOf } from "./tally.ts";

const MOST_STEMS = 2000;
/** After this many different endings, a command is taken to have any. */
const VARIETY = 3;
const LONGEST_PATTERN = 200;
const SERVICE_DEEDS = ["cloud", "container", "change-forge"];

export const TOO_RISKY = obstacle(
  "This changes or removes too much to be learned. Write a rule for it if you mean to allow it.",
);
const TOO_PARTICULAR = obstacle("No general rule would allow this command without allowing far more.");

const TOPICS: Partial<Record<string, string>> = {
  run: "commands",
  write: "changing-files",
  connect: "hosts",
};

/** The commands that start alike: the habit that covers them all, and one for each whole command seen. */
interface Family {
  open: Habit | undefined;
  isRoutine: boolean;
  forms: Map<string, Habit>;
  calls: number;
}

function isRisky(action: Action, stem: Stem): boolean {
  if (!mayBeWidened(action)) return true;
  if (isUnderstood(action)) return false;
  const isService = action.effects && deedsOf(action.effects).some((deed) => SERVICE_DEEDS.includes(deed));
  return soundsRisky(stem.words) || (isService === true && !stem.isRoutine && !onlyFetches(stem));
}

/** The scope for every command that starts as this one does, if there may be one, and the scope for it alone. */
function scopesFor(action: Action, stem: Stem, folders: string[]): [open?: Scope, whole?: Scope] {
  const deeds = action.effects ? deedsOf(action.effects) : [];
  // Which program builds matters less than where.
  if (deeds.join() === "build") return [commandScope(action, undefined, folders)];
  const scopeOf = (words: string[], isOpen: boolean): Scope | undefined => {
    const pattern = patternOf(words, isOpen);
    if (!pattern || pattern.length > LONGEST_PATTERN || words.some(mayBeSecret)) return undefined;
    // A program of the project is at another path in each checkout. The folders say where it may be.
    const isOwnProgram = deeds.includes("run") && pathsOf(action).some((named) => named?.path === words[0]);
    return commandScope(action, isOwnProgram ? pattern.replace(/^\/\S*\//, "*/") : pattern, folders);
  };
  const mayVary =
    deeds.length > 0 && stem.hasSubcommand && !onlyFetches(stem) && !runsItsInput(stem.words.at(-1) ?? "");
  const mayOpen = (stem.isRoutine || mayVary) && takesAnyOption(action, leavesSandbox(action));
  const open = mayOpen ? scopeOf(stem.words, true) : undefined;
  return [open, open && stem.isRoutine ? undefined : scopeOf(wordsOf(action), false)];
}

/** Sorts shell commands by their first words. */
export class CommandTable {
  readonly #families = new Map<string, Family>();

  /** `others` are the tests of the call's other arguments. */
  add(action: Action, others: Condition[], sighting: Sighting): Obstacle | undefined {
    const stem = stemFor(action);
    if (isRisky(action, stem)) return TOO_RISKY;
    const { context } = action.subject.call;
    const folders = foldersOf(action, (path, isFolder, root) => root ?? areaFor(path, isFolder, true, context));
    if (!folders) return NO_FOLDER;
    const [open, whole] = scopesFor(action, stem, folders).map(
      (scope) => scope && { ...scope, when: [...scope.when, ...others] },
    );
    if (!open && !whole) return TOO_PARTICULAR;

    const words = wordsOf(action);
    const tally = tallyOf(sighting, exampleOf(words));
    const deeds = action.effects ? deedsOf(action.effects).join("-") : "run";
    const topic = TOPICS[deeds] ?? deeds;
    const habitOf = (scope?: Scope): Habit | undefined =>
      scope && fits(scope, action) ? { topic, scope, tally } : undefined;
    const key = canonicalJson(open ?? whole);
    const known = this.#families.get(key);
    if (known?.open) known.open.tally = sum(known.open.tally, tally);
    if (!known) makeRoom(this.#families, MOST_STEMS, ({ calls }) => calls);
    const family = known ?? { open: habitOf(open), isRoutine: stem.isRoutine, forms: new Map(), calls: 0 };
    this.#families.set(key, family);
    family.calls++;
    const formKey = whole ? canonicalJson(whole) : tally.example;
    const form = family.forms.get(formKey);
    if (form) form.tally = sum(form.tally, tally);
    else if (family.forms.size < VARIETY) family.forms.set(formKey, habitOf(whole) ?? { topic, tally });
  }

  habits(): Habit[] {
    return [...this.#families.values()].flatMap(({ open, isRoutine, forms }) => {
      return open && (isRoutine || forms.size >= VARIETY) ? [open] : [...forms.values()].filter(({ scope }) => scope);
    });
  }
}
