// The entries that `sayso hook install` writes into Claude Code's settings, and how to know them again.
import { isTable, stringsIn, type Table } from "../clients/config-file.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "./timing.ts";

export const HOOK_EVENTS = ["PreToolUse", "PostToolUse", "PostToolUseFailure"] as const;
export type HookEventName = (typeof HOOK_EVENTS)[number];

export interface OurHook {
  /** The command, unquoted, with its variables not yet expanded. */
  words: string[];
  /** How long Claude Code waits. */
  timeoutSeconds: number;
  /** The timeout that the hook was told of, and answers within. */
  assumedTimeoutSeconds: number;
  keepPrompts: boolean;
  /** A crash, a timeout and a missing program all block the tool. */
  failsClosed: boolean;
}

// Quoted or plain text and variables, but no operator or substitution: a line that does more than start the hook is
// neither trusted, run nor removed.
const WORD = /(?:'[^']*'|"(?:[^"$`]|\$(?!\())*"|\\.|[^\s'"\\;&|<>()`#])+/g;
const EXIT_2 = /\|\| *exit 2$/;
const FLAGS = /^(?: --keep-prompts| --timeout[ =]\d+)*$/;
const SAYSO = /(?:^|[\\/])sayso(?:\.cjs|\.cmd)?$/;
const NODE = /(?:^|[\\/])node(?:js|\.exe)?$/;

/** For a POSIX shell, which is Git Bash on Windows. */
function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function handlerFor(
  event: HookEventName,
  program: string[],
  { timeout, keepPrompts }: { timeout: number; keepPrompts: boolean },
): Table {
  const hook = `${program.map(quote).join(" ")} hook`;
  if (event !== "PreToolUse") return { type: "command", command: hook, async: true };
  return {
    type: "command",
    // Releases that do not know `onFailure` block on exit code 2 alone.
    command: `${hook} --timeout ${timeout}${keepPrompts ? " --keep-prompts" : ""} || exit 2`,
    timeout,
    onFailure: "block",
    statusMessage: "Asking Sayso",
  };
}

function wordsOf(handler: Table): { words: string[]; exitsWith2: boolean } {
  const command = typeof handler.command === "string" ? handler.command.trim() : "";
  if (Array.isArray(handler.args)) return { words: [command, ...stringsIn(handler.args)], exitsWith2: false };
  const line = command.replace(EXIT_2, "");
  const words = /^ *$/.test(line.replace(WORD, "")) ? (line.match(WORD) ?? []) : [];
  return { words: words.map((word) => word.replace(/['"]/g, "")), exitsWith2: line !== command };
}

/** Reads one member of `hooks.EVENT[].hooks`, as installed or as typed by hand. */
export function readOurHook(handler: unknown): OurHook | undefined {
  if (!isTable(handler) || handler.type !== "command") return undefined;
  const { words, exitsWith2 } = wordsOf(handler);
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const [program = "", verb, ...flags] = words.slice(NODE.test(words[start] ?? "") ? start + 1 : start);
  if (!SAYSO.test(program) || verb !== "hook" || !FLAGS.test(["", ...flags].join(" "))) return undefined;
  const told = /--timeout[ =](\d+)/.exec(flags.join(" "))?.[1];
  return {
    words,
    timeoutSeconds: typeof handler.timeout === "number" ? handler.timeout : DEFAULT_TIMEOUT_SECONDS,
    assumedTimeoutSeconds: told ? Number(told) : DEFAULT_TIMEOUT_SECONDS,
    keepPrompts: flags.includes("--keep-prompts"),
    failsClosed: handler.onFailure === "block" && handler.async !== true && (exitsWith2 || Array.isArray(handler.args)),
  };
}
