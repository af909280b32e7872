import type { Inner, ShellWord } from "../shell/model.ts";
import type { Deed } from "./deeds.ts";

/** What a program does with one of its words. */
export type Role =
  /** Nothing: it is a message, a pattern or a number. */
  | "text"
  /** Text that must be attached to its option, as in `sed -i.bak`. */
  | "suffix"
  /** A file whose name is looked at, and not its content. */
  | "name"
  | "read"
  | "write"
  /** A file that is read and written. */
  | "edit"
  | "delete"
  /** A file that is read and deleted. */
  | "move"
  /** It may be a file that is read. */
  | "input"
  /** It may be a file that is read or written. */
  | "any"
  /** The program works from this folder. */
  | "folder"
  /** A glob that picks the files which a search reads. */
  | "filter"
  | "url"
  /** One of the project's tasks, such as a make target, or a script file. Its name says what it does. */
  | "task"
  | "script"
  /** `NAME=value`, for the command that follows. */
  | "variable"
  /** A shell line to run. */
  | "line"
  /** It and all later words are a command to run. A `tool` is looked for among packages first. */
  | "command"
  | "tool";

/** How a program or subcommand is used. Lists of names have spaces between them. */
export interface Usage {
  /** A wrapper does nothing of its own. */
  does?: Deed | "nothing";
  also?: Deed;
  maybe?: Deed;
  /** The roles of the operands in order. The one with `*` takes any number. */
  operands?: string;
  /** The options that take a value. */
  options?: Partial<Record<Role, string>>;
  /** Options that take none, where they could pass for the start of a longer one. */
  flags?: string;
  /** What changes when one of these options is given. */
  with?: Record<string, Usage>;
  /** What changes when there is no operand. */
  alone?: Usage;
  /** Subcommands. `*` is any other, which stays an operand, and `?` is any one word. */
  sub?: Record<string, Usage>;
  /** Its options also go with its subcommands. */
  shares?: true;
  /** It covers everything beneath the folders that it names, or beneath the current one if it names none. */
  tree?: true;
  /** It has many options that are not listed, so their names and values are guessed at. */
  open?: true;
  /** No word can make it do anything else, so one that is decided at run time raises no doubt. */
  inert?: true;
  /** Any operand that names a known program may start a command that it runs. */
  mayWrap?: true;
  /** For a grammar that this table cannot describe. */
  parse?(args: ShellWord[], reading: Reading): void;
  /** For what depends on the words' values. */
  refine?(reading: Reading): void;
  /** The same, on a program's own row, whatever its subcommand. */
  always?(reading: Reading): void;
  /** For what depends on the repository. */
  consult?(reading: Reading, repository: Repository): void;
}

export type Programs = Record<string, Usage>;

export interface Value {
  role: Role;
  word: ShellWord;
  /** The option that it came with. `outer-c` is a `-c` before a subcommand that does not share it. */
  option?: string;
  tree?: boolean;
}

/** A command's words, taken apart by its usage. */
export interface Reading {
  /** The program and its subcommands: `git stash drop`. */
  name: string;
  usage: Usage;
  deeds: Set<Deed>;
  /** What its words suggest and do not prove. */
  maybe: Set<Deed>;
  /** A word that is decided at run time could make it do anything. */
  unsure: boolean;
  args: ShellWord[];
  given: Set<string>;
  operands: ShellWord[];
  /** How many operands came before `--`, if there was one. */
  beforeDashes?: number;
  values: Value[];
  /** What it runs in turn. */
  inner: Inner[];
  /** Its inner command is a guess. */
  guessesInner?: boolean;
  /** Null is one that cannot be known. */
  branches: (string | null)[];
}

/** What is known of the repository where a command runs, as the earlier commands of its line leave it. */
export interface Repository {
  /** The branches that may be checked out. Null is one that cannot be known. */
  branches: (string | null)[];
  defaultBranch: string | undefined;
  redirectsPush: boolean;
  isTag(name: string): boolean | undefined;
  /** Whether a word is the path of something that git does not ignore. */
  holdsWork(word: ShellWord): boolean | undefined;
  /** Whether a word is the path of a checkout's top folder. */
  isTop(word: ShellWord): boolean;
  noteBranch(name: string | null): void;
  noteTag(name: string): void;
}

export const plainWord = (text: string): ShellWord => ({ text, known: true });

export const has = ({ given }: Reading, options: string): boolean => options.split(" ").some((name) => given.has(name));

export function valuesOf({ values }: Reading, options: string): ShellWord[] {
  const names = options.split(" ");
  return values.filter(({ option }) => option !== undefined && names.includes(option)).map(({ word }) => word);
}

/** Replaces what a command was taken to do. */
export function doesInstead(reading: Reading, deed: Deed): void {
  const { does } = reading.usage;
  if (does && does !== "nothing") reading.deeds.delete(does);
  reading.deeds.add(deed);
}
