import { type ShellWord, UNKNOWN_WORD } from "../../shell/model.ts";
import { has, type Programs, type Reading, type Usage, valuesOf } from "../usage.ts";
import { runsRm } from "./parts.ts";

const WRAPS: Usage = { does: "nothing", operands: "command", alone: { does: "read" } };
/** It changes folder or splits a text into words, so the command that it runs cannot be seen. */
const HIDES: Usage = { refine: (reading) => void reading.inner.push(null) };

/** After its first operand, a shell's words belong to the script. */
function readShell(args: ShellWord[], reading: Reading): void {
  const takesValue = (word?: ShellWord): boolean => /^[-+][a-zA-Z]*[oO]$/.test(word?.text ?? "");
  const first = args.findIndex(({ text }, at) => !/^[-+]./.test(text) && !takesValue(args[at - 1]));
  const options = args.slice(0, first === -1 ? undefined : first).map(({ text }) => text);
  const [operand, ...rest] = first === -1 ? [] : args.slice(first);
  const given = (letter: string): boolean => options.some((text) => /^-\w+$/.test(text) && text.includes(letter));
  const isPlain = options.every((text) => /^([-+][ceuxvnlo]+|pipefail|errexit|nounset|--version|--login)$/.test(text));
  if (!isPlain) reading.deeds.add("run");
  if (options[0] === "--version") reading.deeds.add("read");
  else if (!operand || given("s") || /^(-$|\/dev\/|\/proc\/)/.test(operand.text)) reading.inner.push(null);
  else if (given("c")) reading.inner.push(operand.known ? operand.text : null);
  else if (given("n") && isPlain && !options.some((text) => text[0] === "+")) {
    reading.deeds.add("read");
    reading.values.push({ role: "read", word: operand });
  } else
    reading.values.push({ role: "script", word: operand }, ...rest.map((word) => ({ role: "any" as const, word })));
}

function readJoinedLine(args: ShellWord[], reading: Reading): void {
  reading.inner.push(args.every(({ known }) => known) ? args.map(({ text }) => text).join(" ") : null);
}

/** It adds words from its input, or puts them in place of a mark. */
function feedsWords(reading: Reading): void {
  const mark = valuesOf(reading, "-I -J -i").at(-1)?.text ?? (has(reading, "-i") ? "{}" : undefined);
  const fed = (word: ShellWord): ShellWord =>
    word.text.includes(mark ?? "\0") ? { text: "$@", known: false, shape: "one" } : word;
  const added: ShellWord[] = mark === undefined ? [{ text: "$@", known: false, shape: "many" }] : [];
  reading.inner = reading.inner.map((words) => (Array.isArray(words) ? [...words.map(fed), ...added] : words));
  if (runsRm(reading)) reading.maybe.add("discard");
}

export const WRAPPERS: Programs = {
  "nohup setsid builtin noglob nocorrect unbuffer busybox": WRAPS,
  exec: { ...WRAPS, options: { text: "-a" } },
  command: { ...WRAPS, with: { "-v -V": { does: "read", refine: (reading) => reading.inner.splice(0) } } },
  "nice ionice": { ...WRAPS, options: { text: "-n -c --adjustment" } },
  stdbuf: { ...WRAPS, options: { text: "-i -o -e" } },
  caffeinate: { ...WRAPS, options: { text: "-t -w" } },
  "time gtime": { ...WRAPS, options: { text: "-f --format", write: "-o --output" } },
  "timeout gtimeout": { ...WRAPS, operands: "text command", options: { text: "-s -k --signal --kill-after" } },
  "env cross-env": {
    ...WRAPS,
    operands: "variable* command",
    options: { text: "-u --unset -C --chdir -P", line: "-S --split-string" },
    with: { "-C --chdir -P -S --split-string": HIDES },
    alone: { does: "read", maybe: "reveal" },
  },
  xargs: {
    ...WRAPS,
    options: {
      text: "-I -J -n -P -L -s -d -E --max-args --max-procs --delimiter",
      read: "-a --arg-file",
      suffix: "-i",
    },
    with: { "--replace": HIDES },
    refine: feedsWords,
  },
  "sh bash zsh dash ksh ash": { does: "nothing", parse: readShell },
  eval: { does: "nothing", parse: readJoinedLine },
  trap: { does: "nothing", operands: "line text*" },
  "source .": {
    does: "run",
    operands: "read any*",
    refine(reading) {
      const { text } = reading.operands[0] ?? UNKNOWN_WORD;
      if (/(^|\/)\.?v?env\/bin\/activate$/.test(text)) reading.deeds = new Set(["build"]);
      else reading.unsure = true;
    },
  },
  "sudo doas pkexec run0": {
    does: "sudo",
    operands: "variable* command",
    options: { text: "-u -g -p -C -D -R -U --user --group" },
    with: { "-s -i -e -D -R": HIDES },
  },
  "su runuser": { does: "sudo", options: { line: "-c --command" } },
  // Each has more options than are worth knowing, and all are rare.
  "watch parallel flock strace ltrace valgrind unshare nsenter chroot script xvfb-run faketime taskset dotenv direnv": {
    does: "run",
    open: true,
    mayWrap: true,
    ...HIDES,
  },
};
