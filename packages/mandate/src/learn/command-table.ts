import { canonicalJson } from "@sayso/protocol";
import type { Action } from "../evaluate/subject.ts";
import {
  isUnderstood,
  mayBeWidened,
  patternOf,
  soundsRisky,
  stemFor,
  takesAnyOption,
  wordsOf,
} from "../suggest/command-patterns.ts";
import { commandScope, foldersOf, leavesSandbox } from "../suggest/part-scope.ts";
import { deedsOf, fits } from "../suggest/parts.ts";
import { type Obstacle, obstacle, type Scope } from "../suggest/scope.ts";
import { areaFor } from "./areas.ts";
import { exampleOf, mayBeSecret } from "./examples.ts";
import type { Habit } from "./habit.ts";
import { makeRoom, type Sighting, sum, tallyOf } from "./tally.ts";

const MOST_STEMS = 2000;
/** After this many different endings, a command is taken to have any. */
const VARIETY = 3;
const LONGEST_PATTERN = 200;

export const TOO_RISKY = obstacle(
  "This changes or removes too much to be learned. Write a rule for it if you mean to allow it.",
);
export const NO_FOLDER = obstacle("This touches a folder that is too large or too private to open.");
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

/** Sorts shell commands by their first words. */
export class CommandTable {
  readonly #families = new Map<string, Family>();

  add(action: Action, sighting: Sighting): Obstacle | undefined {
    const words = wordsOf(action);
    const deeds = action.effects ? deedsOf(action.effects) : undefined;
    const stem = stemFor(action);
    const isService = deeds?.some((deed) => deed === "cloud" || deed === "container" || deed === "change-forge");
    const isRisky = !isUnderstood(action) && (soundsRisky(stem.words) || (isService && !stem.isRoutine));
    if (!mayBeWidened(action) || isRisky) return TOO_RISKY;
    const { context } = action.subject.call;
    const folders = foldersOf(action, (path, isFolder, root) => root ?? areaFor(path, isFolder, true, context));
    if (!folders) return NO_FOLDER;

    const tally = tallyOf(sighting, exampleOf(words));
    const topic = deeds?.length ? (TOPICS[deeds.join()] ?? deeds.join("-")) : "commands";
    const scopeOf = (spelled: string[], isOpen: boolean): Scope | undefined => {
      const pattern = patternOf(spelled, isOpen);
      const isFit = pattern && pattern.length <= LONGEST_PATTERN && !spelled.some(mayBeSecret);
      // A program of the project is at another path in each checkout. The folders say where it may be.
      return isFit
        ? commandScope(action, deeds?.includes("run") ? pattern.replace(/^\/\S*\//, "*/") : pattern, folders)
        : undefined;
    };
    const habitOf = (scope?: Scope): Habit | undefined =>
      scope && fits(scope, action) ? { topic, scope, tally } : undefined;
    const mayOpen = (stem.isRoutine || stem.hasSubcommand) && takesAnyOption(action, leavesSandbox(action));
    const isAnyProgram = deeds?.join() === "build";
    const open = isAnyProgram
      ? commandScope(action, undefined, folders)
      : mayOpen
        ? scopeOf(stem.words, true)
        : undefined;
    const whole = open && stem.isRoutine ? undefined : scopeOf(words, false);
    if (!open && !whole) return TOO_PARTICULAR;

    const key = canonicalJson(open ?? whole);
    const known = this.#families.get(key);
    const family = known ?? { open: habitOf(open), isRoutine: stem.isRoutine, forms: new Map(), calls: 0 };
    if (known?.open) known.open.tally = sum(known.open.tally, tally);
    family.calls++;
    const formKey = whole ? canonicalJson(whole) : canonicalJson(words);
    const form = family.forms.get(formKey);
    if (form) form.tally = sum(form.tally, tally);
    else if (family.forms.size < VARIETY && !(open && stem.isRoutine)) {
      family.forms.set(formKey, habitOf(whole) ?? { topic, tally });
    }
    if (!known) makeRoom(this.#families, MOST_STEMS, ({ calls }) => calls);
    this.#families.set(key, family);
  }

  habits(): Habit[] {
    return [...this.#families.values()].flatMap(({ open, isRoutine, forms }) => {
      return open && (isRoutine || forms.size >= VARIETY) ? [open] : [...forms.values()].filter(({ scope }) => scope);
    });
  }
}
