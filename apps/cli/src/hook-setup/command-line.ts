// The shell line that starts `sayso hook`, and how to know it again, as installed or as typed by hand.
import { stringsIn, type Table } from "../clients/config-file.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../hook/timing.ts";
import { shellLine } from "../shared/words.ts";
import type { HookOptions } from "./adapter.ts";

export interface HookCommand extends HookOptions {
  /** Unquoted, with its variables not yet expanded. */
  words: string[];
  /** Every failure ends with the code 2, or no shell is there to lose it. */
  keepsFailures: boolean;
  /** A failure also writes to standard error, without which some clients ignore the code. */
  explainsFailures: boolean;
}

export interface HookLines {
  /** For an event that can block a call. */
  gating: string;
  plain: string;
}

// Quoted or plain text and variables, but no operator or substitution: a line that does more than start the hook is
// neither trusted, run nor removed.
const WORD = /(?:'[^']*'|"(?:[^"$`]|\$(?!\())*"|\\.|[^\s'"\\;&|<>()`#])+/g;
const EXIT_2 = /\|\| *exit 2$/;
// In a shell of its own, since the user's may be one with another grammar.
const EXPLAINED_EXIT_2 = "|| /bin/sh -c 'echo Sayso did not let this call run. >&2; exit 2'";
const FLAGS = /^(?: --keep-prompts| --client[ =][\w-]+| --timeout[ =]\d+)*$/;
const SAYSO = /(?:^|[\\/])sayso(?:\.cjs|\.cmd)?$/;
const NODE = /(?:^|[\\/])node(?:js|\.exe)?$/;

export function hookFlags({ client, timeout, keepPrompts, gate }: HookOptions): string[] {
  return [
    ...(client ? ["--client", client] : []),
    "--timeout",
    String(timeout),
    ...(keepPrompts ? ["--keep-prompts"] : []),
    ...(gate ? ["--gate", gate] : []),
  ];
}

export function hookLines(program: string[], options: HookOptions): HookLines {
  const plain = shellLine([...program, "hook", ...hookFlags(options)]);
  return { plain, gating: `${plain} ${EXPLAINED_EXIT_2}` };
}

/** Copilot CLI names the line after its shell. */
export function lineOf({ bash, command = bash }: Table): string {
  return typeof command === "string" ? command.trim() : "";
}

function wordsOf(handler: Table): Pick<HookCommand, "words" | "keepsFailures"> {
  const command = lineOf(handler);
  if (Array.isArray(handler.args)) return { words: [command, ...stringsIn(handler.args)], keepsFailures: true };
  const line = command.endsWith(EXPLAINED_EXIT_2)
    ? command.slice(0, -EXPLAINED_EXIT_2.length)
    : command.replace(EXIT_2, "");
  const words = /^ *$/.test(line.replace(WORD, "")) ? (line.match(WORD) ?? []) : [];
  return { words: words.map((word) => word.replace(/['"]/g, "")), keepsFailures: line !== command };
}

/** Reads a handler's `command`, and its `args` if it has them. */
export function readHookCommand(handler: Table): HookCommand | undefined {
  const { words, keepsFailures } = wordsOf(handler);
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const [program = "", verb, ...flags] = words.slice(NODE.test(words[start] ?? "") ? start + 1 : start);
  if (!SAYSO.test(program) || verb !== "hook" || !FLAGS.test(["", ...flags].join(" "))) return undefined;
  const timeout = Number(/--timeout[ =](\d+)/.exec(flags.join(" "))?.[1] ?? DEFAULT_TIMEOUT_SECONDS);
  const client = /--client[ =](\S+)/.exec(flags.join(" "))?.[1];
  const explainsFailures = lineOf(handler).endsWith(EXPLAINED_EXIT_2);
  return { words, keepsFailures, explainsFailures, client, timeout, keepPrompts: flags.includes("--keep-prompts") };
}
