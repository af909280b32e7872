import type { Call } from "@sayso/protocol";
import { isAbsolute, join, normalise } from "../paths/spelling.ts";
import { Workspace } from "../paths/workspace.ts";
import { LineReader } from "../shell/line.ts";
import type { Folders, ShellWord, Span } from "../shell/model.ts";
import { isContained, toolOf } from "../tools/index.ts";
import type { PathSelector } from "../types.ts";
import { DEEDS, type Deed } from "./deeds.ts";
import { type Effects, mayNeedOutside, quoteWords } from "./effects.ts";
import { effectsIn, KNOWING_DIALECT } from "./line.ts";
import { effectMentions } from "./mentions.ts";

export { DEEDS, type Deed } from "./deeds.ts";
export { quoteWords } from "./effects.ts";

/** What one command of a call's shell line does, as language 2 sees it. Null is what cannot be known. */
export interface CommandEffects
  extends Span,
    Pick<Effects, "via" | "name" | "deeds" | "maybe" | "unsure" | "opaque" | "guessed" | "urls" | "branches"> {
  words: ShellWord[];
  /** Where the shell could be, and where the command works after an option such as `git -C`. */
  shellFolders: Folders;
  folders: Folders;
  repeats: boolean;
  /** The script that it runs, if it names one. */
  scripts: (string | null)[];
  reads: (string | null)[];
  writes: (string | null)[];
}

/** The commands of a call's shell line, in order, with wrappers looked through. None for a call to any other tool. */
export function effectsOf(call: Call, safeVariables: string[] = []): CommandEffects[] {
  const workspace = new Workspace(call.context, isContained(call));
  return lineEffects(call, workspace, new Set(safeVariables)).map((effects) => {
    const { command, via, name, deeds, maybe, unsure, opaque, guessed, urls, branches, folders, values } = effects;
    const { start, end, words, repeats } = command;
    const paths = (selector: PathSelector, of = effects): (string | null)[] => {
      return [...effectMentions({ ...of, unsure: false }, selector)].map((mention) => {
        const text = mention && workspace.expandHome(mention.text);
        return mention && text ? normalise(join(mention.base, text)) : null;
      });
    };
    const scripts = paths("$reads", { ...effects, inputs: [], values: values.filter(({ role }) => role === "script") });
    const files = { scripts, reads: paths("$reads"), writes: paths("$writes") };
    return {
      start,
      end,
      words,
      via,
      name,
      deeds,
      maybe,
      unsure,
      opaque,
      guessed,
      urls,
      branches,
      shellFolders: command.folders,
      folders,
      repeats,
      ...files,
    };
  });
}

function lineEffects(call: Call, workspace: Workspace, safeVariables: ReadonlySet<string>): Effects[] {
  const { command, otherShell } = toolOf(call) ?? {};
  if (command === undefined) return [];
  const line = call.arguments[command];
  const { cwd = "" } = workspace.context;
  const reader = new LineReader(workspace, isAbsolute(cwd) ? cwd : ".", safeVariables, KNOWING_DIALECT);
  return effectsIn(reader.read([typeof line === "string" && !otherShell ? line : null]), workspace, safeVariables);
}

/** Whether a command needs the user's sign-in or the machine's own services, and so cannot work in the sandbox. */
export function needsOutside(argv: readonly string[]): boolean {
  const call = { server: "builtin", tool: "Exec", arguments: { command: quoteWords(argv) } };
  return lineEffects(call, new Workspace(), new Set()).some(mayNeedOutside);
}

/** Whether the words of a call's shell line say or suggest that it does something grave. */
export function isGrave(call: Call): boolean {
  const found = lineEffects(call, new Workspace(call.context), new Set());
  return found.some(({ deeds, maybe }) => [...deeds, ...maybe].some((deed: Deed) => DEEDS[deed].grave));
}
