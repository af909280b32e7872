import { BUILTIN_SERVER, type Call } from "@sayso/protocol";
import { type ShellCommand, splitShell } from "../shell/index.ts";
import { type Condition, EVERY_PATH, type Mark } from "../types.ts";
import { runsItsInput } from "./argument-roles.ts";
import { isBareInterpreter, prefixLength } from "./command-prefix.ts";
import { folderFor, outermost } from "./folders.ts";
import { type Obstacle, obstacle, type Scope } from "./scope.ts";

export const SHELL_ARGUMENT = "command";

const MOST_PARTS = 12;
const LONGEST_LINE = 500;

/** The shell line of a call that seems to run one. */
export function shellLineOf({ tool, arguments: values }: Call): string | undefined {
  const line = values[SHELL_ARGUMENT];
  return typeof line === "string" && runsItsInput(tool) ? line : undefined;
}

const textsOf = ({ words }: ShellCommand): string[] => words.map(({ text }) => text);

/** `undefined` where a word cannot stand for itself in a pattern: an agent's `*` must never become a wildcard. */
function patternOf(words: string[], length: number | undefined): string | undefined {
  const fixed = words.slice(0, length);
  if (fixed.some((word) => word === "" || /[*\s]/.test(word))) return undefined;
  return length === undefined ? fixed.join(" ") : `${fixed.join(" ")} *`;
}

function obstacleIn(commands: ShellCommand[]): Obstacle | undefined {
  if (commands.some(({ opaque, words }) => opaque || words.some(({ known }) => !known))) {
    return obstacle(
      "Part of this command is known only when it runs, or sets a variable, so no rule can safely allow it.",
    );
  }
  return commands.some((command) => isBareInterpreter(textsOf(command)))
    ? obstacle(
        "This command hands code to an interpreter or another program, and a rule for that could allow any code.",
      )
    : undefined;
}

function writeScopes(paths: string[], call: Call): Scope[] {
  if (paths.length === 0) return [];
  const folders = paths.flatMap((path) => folderFor(path, false, call.context) ?? []);
  const arg = "file_path";
  const test =
    folders.length === paths.length ? { arg, within: outermost(folders) } : { arg, oneOf: [...new Set(paths)] };
  return [{ server: BUILTIN_SERVER, tool: "Write", when: [test] }];
}

/**
 * Ways to allow the parts of a line that were held, most useful first: prefixes inside the project, whole commands,
 * and last this very line. `others` are the tests of the call's other arguments.
 */
export function shellPlans(
  call: Call,
  line: string,
  { held, others, safeVariables }: { held: Mark[]; others: Condition[]; safeVariables: string[] | undefined },
): Scope[][] | Obstacle {
  if (call.tool === "PowerShell") return obstacle("Sayso cannot read PowerShell, so it drafts no rule for it.");
  const wasHeld = ({ start, end }: { start: number; end: number }): boolean =>
    held.length === 0 || held.some((mark) => mark.start === start && mark.end === end);
  const parts = splitShell(line, call.context, safeVariables);
  const commands = parts.commands.filter(wasHeld);
  const writes = parts.writes.filter(wasHeld).map(({ path }) => path);
  if (commands.length + writes.length > MOST_PARTS)
    return obstacle("This line does too many things for a drafted rule.");
  const found = obstacleIn(commands);
  if (found) return found;
  if (!writes.every((path) => path !== null))
    return obstacle("The file that this command writes is known only when it runs.");

  const arg = SHELL_ARGUMENT;
  const plan = (when: Condition[]): Scope[] => [
    ...(commands.length > 0 ? [{ server: call.server, tool: call.tool, when: [...when, ...others] }] : []),
    ...writeScopes(writes, call),
  ];
  const byPatterns = (lengthOf: (words: string[]) => number | undefined, ...more: Condition[]): Scope[][] => {
    const patterns = commands.map(textsOf).map((words) => patternOf(words, lengthOf(words)));
    return patterns.every((pattern) => pattern !== undefined)
      ? [plan([{ arg, shell: [...new Set(patterns)] }, ...more])]
      : [];
  };
  // `cd /tmp/x && rm -r build` must not become `rm -r build` in any folder.
  const changesFolder = parts.commands.some(({ words }) => /^(cd|pushd)$/.test(words[0]?.text ?? ""));
  const start = call.server === BUILTIN_SERVER ? (call.context?.project ?? call.context?.cwd) : undefined;
  const folder = start && folderFor(start, true, { ...call.context, project: start });
  return [
    ...(folder
      ? byPatterns((words) => prefixLength(words, true), { arg: EVERY_PATH, within: [folder] })
      : byPatterns((words) => prefixLength(words, false))),
    ...(changesFolder ? [] : byPatterns(() => undefined)),
    ...(line.length <= LONGEST_LINE && !obstacleIn(parts.commands) ? [plan([{ arg, equals: line }])] : []),
  ];
}
