import type { Folders, ShellCommand, ShellWord } from "../shell/model.ts";
import { type Deed, isOutsideDeed } from "./deeds.ts";
import type { Value } from "./usage.ts";

/** What one command of a shell line does. A wrapper such as `timeout` is not one: the command that it runs is. */
export interface Effects {
  command: ShellCommand;
  /** The words of the commands that run it, outermost first. */
  via: ShellWord[][];
  /** The program and its subcommands: `git stash drop`. */
  name: string;
  deeds: Deed[];
  /** What its words suggest and do not prove. */
  maybe: Deed[];
  /** Something that is decided at run time could make it do anything. */
  unsure: boolean;
  /** It sets variables, could not be parsed, or in another way does more than its words say. */
  opaque: boolean;
  /** The program before it may or may not run it. */
  guessed: boolean;
  /** Where its relative paths start. */
  folders: Folders;
  values: Value[];
  /** The files of its redirects. Null, here and below, is one that cannot be known. */
  inputs: (string | null)[];
  outputs: (string | null)[];
  urls: (string | null)[];
  /** The branches that it pushes to. */
  branches: (string | null)[];
}

/** A redirect, as a command that only writes that file. */
export function redirectEffects(command: ShellCommand, path: string | null): Effects {
  const none = { via: [], maybe: [], folders: [], values: [], inputs: [], urls: [], branches: [] };
  return {
    ...none,
    command,
    name: ">",
    deeds: ["write"],
    unsure: false,
    opaque: false,
    guessed: false,
    outputs: [path],
  };
}

export function mayNeedOutside({ deeds, maybe }: Effects): boolean {
  return deeds.some(isOutsideDeed) || maybe.some(isOutsideDeed);
}

/** The sandbox makes doubt harmless, unless the words point to something that the sandbox would not stop. */
export function isSafeToContain({ maybe, guessed, unsure }: Effects): boolean {
  return !(guessed && unsure) && !maybe.some((deed) => isOutsideDeed(deed) || deed === "discard");
}

/** Words as a line that a shell would read back as the same words. */
export function quoteWords(words: readonly string[]): string {
  const quoted = (word: string, at: number): string => {
    const isPlain = /^[\w./,:@%+-][\w./,:@%+=-]*$/.test(word) && !(at === 0 && word.includes("="));
    return isPlain ? word : `'${word.replaceAll("'", "'\\''")}'`;
  };
  return words.map(quoted).join(" ");
}
