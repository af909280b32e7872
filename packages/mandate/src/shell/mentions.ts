import type { Mention } from "../paths/places.ts";
import { pathText, programName, type ShellCommand } from "./model.ts";
import { notFiles } from "./operands.ts";

const SEARCHERS = new Set(["rg", "ag", "ack", "fd"]);
const ALWAYS_RECURSIVE = new Set([...SEARCHERS, "find", "tar", "zip", "rsync", "mv"]);
const CAN_RECURSE = new Set("grep egrep fgrep rm cp scp chmod chown chgrp ls diff".split(" "));

/** A command's folder, words and redirects, and those of what it runs in turn. */
export function* commandMentions(command: ShellCommand): Generator<Mention | null> {
  if (command.opaque) yield null;
  for (const text of command.files) yield text === null ? null : { text, base: "." };
  for (const folder of command.folders) {
    if (folder === null) yield null;
    yield* wordMentions(command, folder ?? ".");
  }
  for (const inner of command.inner) yield* commandMentions(inner);
}

function* wordMentions({ words }: ShellCommand, base: string): Generator<Mention | null> {
  const [program, ...args] = words;
  const name = programName(program?.text ?? "");
  const recursive = args.some(
    ({ text }) => /^(-[a-zA-Z]{0,16}[rR]|--(recursive|archive))/.test(text) || (name === "cp" && /^-\w*a/.test(text)),
  );
  const tree = ALWAYS_RECURSIVE.has(name) || (recursive && CAN_RECURSE.has(name));
  const skipped = notFiles(program?.text ?? "", args);
  const namesFile = args.some(
    ({ text }, at) => !skipped.has(at) && !text.startsWith("-") && args[at - 1]?.text !== "-g",
  );
  yield { text: ".", base, tree: tree && !namesFile };
  if (program && !program.known) yield null;
  else if (program?.text.includes("/")) yield { text: pathText(program), base, program: true };
  if (name === "cd" && args.length === 0) yield { text: "~", base };
  for (const [at, word] of args.entries()) {
    if (!word.known) yield null;
    if (!word.known || word.text === "" || word.text === "/dev/null") continue;
    if (skipped.has(at)) continue;
    yield { text: pathText(word), base, tree };
    for (const text of attachedValues(word.text)) if (text && text !== "/dev/null") yield { text, base, tree };
    // `curl -d @file`, `git show HEAD:file`
    const referred = /^[^\s@:]*[@:](?!\/\/)(\S+)$/.exec(word.text)?.[1];
    if (referred) yield { text: referred, base, guess: true };
  }
}

/** The paths in `--out=FILE`, `of=FILE`, `-oFILE` and `-xoFILE`. */
function attachedValues(word: string): string[] {
  const assigned = /^[\w.-]+=/.exec(word)?.[0];
  const letters = /^-[a-zA-Z\d]{1,16}/.exec(word)?.[0] ?? "";
  const values = [...letters.slice(1)].map((_letter, at) => word.slice(at + 2));
  return [...(letters === word ? values.slice(0, 1) : values), assigned ? word.slice(assigned.length) : ""];
}
