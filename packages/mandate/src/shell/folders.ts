import type { Machine } from "../paths/machine.ts";
import { join, LONGEST_PATH, normalise } from "../paths/spelling.ts";
import { type Folders, pathText, type ShellCommand, type ShellWord } from "./model.ts";

const MOST_FOLDERS = 16;
const MOVES = new Set(["cd", "pushd", "popd", "chdir"]);
/** They run their argument in the shell itself. */
const IN_PLACE = new Set(["eval", "command", "builtin", "trap", "time"]);

/** Where the shell could be after a command succeeds, and after it fails. */
export interface Flow {
  ok: Folders;
  failed: Folders;
}

export function stay(folders: Folders): Flow {
  return { ok: folders, failed: folders };
}

export function union(...lists: Folders[]): Folders {
  const folders = [...new Set(lists.flat())];
  return folders.length > MOST_FOLDERS ? [null] : folders;
}

export function either({ ok, failed }: Flow): Folders {
  return ok === failed ? ok : union(ok, failed);
}

/** A word as a path from each folder. */
export function pathsFrom(folders: Folders, word: ShellWord, machine: Machine): (string | null)[] {
  const text = word.known ? machine.expandHome(pathText(word)) : undefined;
  if (text === undefined) return word.known ? [word.text, null] : [null];
  if (text.startsWith("/")) return [text];
  return folders.flatMap((folder) => (folder === null ? [join(".", text), null] : join(folder, text)));
}

export function flowAfter(command: ShellCommand, machine: Machine): Flow {
  const { words, folders } = command;
  const [program, ...rest] = words;
  if (!program) return stay(folders);
  if (!program.known || (IN_PLACE.has(program.text) && command.inner.some(mayMove)))
    return stay(union(folders, [null]));
  if (!MOVES.has(program.text)) return stay(folders);
  const operands = rest[0]?.text === "--" ? rest.slice(1) : rest;
  const [target = { text: "~", known: true, tilde: true }, extra] = operands;
  const plain = program.text === "cd" || (program.text === "pushd" && operands.length > 0);
  if (!plain || extra || command.opaque || /^[-+]/.test(target.text)) return stay(union(folders, [null]));
  const ok = pathsFrom(folders, target, machine).map((path) => {
    return path === null || path.length > LONGEST_PATH || machine.leavesThroughLink(path) ? null : normalise(path);
  });
  return { ok: union(ok), failed: folders };
}

function mayMove({ words: [program], opaque, inner }: ShellCommand): boolean {
  return opaque || program?.known === false || MOVES.has(program?.text ?? "") || inner.some(mayMove);
}
