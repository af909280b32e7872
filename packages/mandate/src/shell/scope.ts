import type { ParsedScript } from "unbash";
import type { Machine } from "../paths/machine.ts";
import type { Flow } from "./folders.ts";
import type { Dialect, Folders, ShellCommand, ShellWrite, Span } from "./model.ts";
import type { Variables } from "./variables.ts";

/** What the parts of a walk share. Text inside a line, as after `sh -c`, is handed back to it. */
export interface Reader {
  readonly machine: Machine;
  readonly safeVariables: ReadonlySet<string>;
  readonly dialect: Dialect;
  readonly writes: ShellWrite[];
  readonly inputs: ShellWrite[];
  reopensDescriptor: boolean;
  readText(text: string, span: Span, folders: Folders, scope: Scope): Flow;
  readScript(script: ParsedScript, span: Span, folders: Folders, scope: Scope): Flow;
  giveUp(span: Span, scope: Scope): void;
  parsing(length: number): void;
  step(scope: Pick<Scope, "depth">, count?: number): void;
}

/** Where in a line the walk is. */
export interface Scope {
  reader: Reader;
  /** The text that the parser's offsets refer to. */
  source: string;
  /** Where the commands found are added. */
  commands: ShellCommand[];
  /** The files that enclosing redirects give to every command inside. */
  files: (string | null)[];
  repeats: boolean;
  depth: number;
  /** Set inside text that was decoded first, whose own offsets mean nothing in the line. */
  span?: Span;
  variables?: Variables;
  /** The node that is sure to run in the line's own shell, if the walk is at one. */
  surely?: object;
}

export function spanOf(node: { pos: number; end: number }, scope: Scope): Span {
  return scope.span ?? { start: node.pos, end: node.end };
}
