import type { Workspace } from "../paths/workspace.ts";
import { isSafeAssignment } from "../shell/builtins.ts";
import { pathsFrom, union } from "../shell/folders.ts";
import type { Dialect, Folders, ShellCommand, ShellLine, ShellWord } from "../shell/model.ts";
import { SECRET_VARIABLE } from "../shell/variables.ts";
import { isInScratch, weighDeletions } from "./deletion.ts";
import type { Effects } from "./effects.ts";
import { readingOf } from "./parse.ts";
import { LineHistory } from "./repository.ts";
import { has, type Reading, type Role } from "./usage.ts";

/** Language 2 knows its wrappers' options, and so just which command each runs. */
export const KNOWING_DIALECT: Dialect = {
  innerOf: (words) => readingOf(words).inner,
  layered: true,
  followsVariables: true,
};

const CHANGES_FILES: ReadonlySet<Role> = new Set(["write", "edit", "delete", "move"]);
/** The variables that turn off the hooks of husky, lefthook, overcommit and pre-commit. */
const HOOKS_OFF = /^(HUSKY|HUSKY_SKIP_HOOKS|LEFTHOOK|LEFTHOOK_EXCLUDE|OVERCOMMIT_DISABLE|SKIP|SKIP_SIMPLE_GIT_HOOKS)=/;

/** What the commands that run a command pass on to it. */
interface Outer {
  via: ShellWord[][];
  files: (string | null)[];
  unsure: boolean;
  opaque: boolean;
  guessed: boolean;
  /** Set where a wrapper's option moves to another folder. */
  folders?: Folders;
}

/** The effects of each command of a line, in order. */
export function effectsIn(
  { commands, writes, inputs }: ShellLine,
  workspace: Workspace,
  safeVariables: ReadonlySet<string>,
): Effects[] {
  const history = new LineHistory(workspace);
  const written = new Set(writes.map(({ path }) => path));
  const read = new Set(inputs.map(({ path }) => path));
  const found: Effects[] = [];
  const visit = (command: ShellCommand, outer: Outer): void => {
    const reading = readingOf(command.words);
    const folders = foldersOf(reading, outer.folders ?? command.folders, workspace);
    reading.usage.consult?.(reading, history.repositoryAt(folders, command.repeats));
    const isGitHere = reading.name.startsWith("git ") && !has(reading, "--git-dir --work-tree");
    if (isGitHere && isInScratch(folders, workspace)) reading.deeds.delete("discard");
    weighDeletions(reading, folders, workspace);
    addDeedsOfRoles(reading);
    const before = [command.assigned ?? [], ...outer.via].flat();
    if (/^git (commit|push|merge)$/.test(reading.name) && before.some(({ text }) => HOOKS_OFF.test(text)))
      reading.deeds.add("skip-checks");
    const setsVariables = reading.values.some(({ role, word }) => {
      return role === "variable" && !(word.known && isSafeAssignment(word.text, safeVariables));
    });
    const opaque = outer.opaque || command.opaque || setsVariables;
    const unsure = outer.unsure || opaque || reading.unsure;
    const files = [...new Set([...outer.files, ...command.files])];
    const isOnlyWrapper = command.inner.length > 0 && reading.deeds.size + reading.maybe.size === 0;
    if (
      !isOnlyWrapper ||
      reading.values.some(({ role }) => role !== "text" && role !== "variable" && role !== "line")
    ) {
      const [deeds, maybe] = outer.guessed
        ? [[], [...reading.deeds, ...reading.maybe]]
        : [reading.deeds, reading.maybe];
      found.push({
        command,
        via: outer.via,
        name: reading.name,
        deeds: [...deeds],
        maybe: [...new Set(maybe)],
        unsure,
        opaque,
        guessed: outer.guessed,
        folders,
        values: reading.values,
        inputs: files.filter((path) => read.has(path)),
        outputs: files.filter((path) => written.has(path)),
        urls: reading.values.filter(({ role }) => role === "url").map(({ word }) => (word.known ? word.text : null)),
        branches: reading.branches,
      });
    }
    const moved = folders === command.folders ? undefined : folders;
    const guessed = outer.guessed || reading.guessesInner === true;
    for (const inner of command.inner)
      visit(inner, { via: [...outer.via, command.words], files, unsure, opaque, guessed, folders: moved });
  };
  for (const command of commands) visit(command, { via: [], files: [], unsure: false, opaque: false, guessed: false });
  return found;
}

function foldersOf({ values }: Reading, start: Folders, workspace: Workspace): Folders {
  const moves = values.filter(({ role }) => role === "folder");
  return moves.length > 8 ? [null] : moves.reduce((from, { word }) => union(pathsFrom(from, word, workspace)), start);
}

function addDeedsOfRoles({ values, args, deeds, maybe }: Reading): void {
  for (const { role, option } of values) {
    if (CHANGES_FILES.has(role)) deeds.add("write");
    if (role === "url") (option === "guess" ? maybe : deeds).add("connect");
  }
  const expanded = args.filter(({ known }) => !known).map(({ text }) => text);
  if (expanded.some((text) => /\$\{?SAYSO_KEY\b/.test(text))) deeds.add("reveal");
  else if (expanded.some((text) => SECRET_VARIABLE.test(text))) maybe.add("reveal");
}
