import type { Action } from "../types.ts";

/** What one of a client's own tools does. Every field but `action` and the flags names one of its arguments. */
export interface Tool {
  action: Action;
  /** Holds a shell line. */
  command?: string;
  /** The line is not in bash's grammar, so it cannot be read. */
  otherShell?: true;
  /** Each holds a path or a list of paths. */
  paths?: string[];
  /** A `write` that also shows what the file held. */
  edits?: true;
  /** It covers everything beneath its paths, or beneath the current folder if it is given none. */
  tree?: true;
  /** It sees only the names of files. */
  lists?: true;
  /** Holds the globs that narrow a tree. */
  filter?: string;
  /** Holds a `*** Begin Patch` text. */
  patch?: string;
  url?: string;
  /** Holds prose, in which the tool fetches every URL. */
  urlsIn?: string;
}
