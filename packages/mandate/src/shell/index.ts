import type { Call } from "@sayso/protocol";
import { Machine } from "../paths/machine.ts";
import { LineReader } from "./line.ts";
import type { ShellLine } from "./model.ts";
import { GUESSING_DIALECT } from "./wrappers.ts";

export { programName, type ShellCommand, type ShellLine, type ShellWord, type ShellWrite } from "./model.ts";

/** The commands of a shell line and the files that its redirects write, as the evaluator sees them. */
export function splitShell(line: string, context: Call["context"] = {}, safeVariables: string[] = []): ShellLine {
  return new LineReader(new Machine(context), context.cwd ?? ".", new Set(safeVariables), GUESSING_DIALECT).read([
    line,
  ]);
}
