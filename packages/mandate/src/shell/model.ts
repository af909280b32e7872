export interface Span {
  start: number;
  end: number;
}

/** One word as the program receives it. */
export interface ShellWord {
  /** Without quotes, and with `~` as typed. Where the word is not known, its source text. */
  text: string;
  /** False if it expands at run time, to any number of words. */
  known: boolean;
  /** Whether the shell replaces a leading `~`. */
  tilde?: boolean;
  /** One of several matches of a glob. The locale decides their order, and the folder which of them there are. */
  unordered?: boolean;
  /**
   * What a word that is not known becomes: the matches of a `glob`, `one` word, or `many`. It has none if working it
   * out could do more than that, as arithmetic can.
   */
  shape?: "glob" | "one" | "many";
}

/** What a command runs in turn: another command as words, a shell line as text, or null for what cannot be seen. */
export type Inner = ShellWord[] | string | null;

/** What the languages read differently in a shell line. */
export interface Dialect {
  innerOf(words: ShellWord[]): Inner[];
  /** `innerOf` gives only the next layer, and is asked again about that. */
  layered: boolean;
  /** A line may keep values in variables of its own, and those that are certain are known. */
  followsVariables: boolean;
}

/** The folders that the shell could be in. Null is one that cannot be known. */
export type Folders = readonly (string | null)[];

export interface ShellCommand extends Span {
  words: ShellWord[];
  /** The files of its redirects, joined to their folders. Null is one that cannot be known. */
  files: (string | null)[];
  folders: Folders;
  /** It sets variables, could not be parsed, or in another way does more than its words say. */
  opaque: boolean;
  /** The `NAME=value` words before it. */
  assigned?: ShellWord[];
  /** It is in a loop. */
  repeats: boolean;
  /** What it runs in turn, as `sudo` and `sh -c` do. */
  inner: ShellCommand[];
}

export interface ShellWrite extends Span {
  path: string | null;
  repeats: boolean;
}

export interface ShellLine {
  commands: ShellCommand[];
  writes: ShellWrite[];
  /** The files of its reading redirects. */
  inputs: ShellWrite[];
  /** False if a line could not be read, or passed a bound. */
  isWhole: boolean;
}

export const UNKNOWN_WORD: ShellWord = { text: "", known: false };

export function emptyCommand(): ShellCommand {
  return { start: 0, end: 0, words: [], files: [], folders: [], opaque: false, repeats: false, inner: [] };
}

export function opaqueCommand({ start, end }: Span): ShellCommand {
  return { ...emptyCommand(), start, end, opaque: true };
}

/** `/usr/bin/Git.exe` as `git`: some file systems ignore letter case. */
export function programName(word: string): string {
  return word
    .slice(word.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(/\.exe$/, "");
}

/** A word as a path to look up. A `~` that was quoted is an ordinary name. */
export function pathText({ text, tilde }: ShellWord): string {
  return text.startsWith("~") && !tilde ? `./${text}` : text;
}
