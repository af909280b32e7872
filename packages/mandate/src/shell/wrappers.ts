import { type Dialect, type Inner, programName, type ShellWord, UNKNOWN_WORD } from "./model.ts";
import { scriptMayEscape } from "./operands.ts";

const MOST_PROGRAMS = 16;

function table(operands: number, names: string): [string, number][] {
  return names.split(" ").map((name) => [name, operands]);
}

/** Programs that run another, with the number of operands that come before it. */
const WRAPPERS = new Map([
  ...table(0, "env sudo doas pkexec run0 xargs parallel command builtin exec nohup nice ionice time setsid stdbuf"),
  ...table(0, "unbuffer busybox toybox caffeinate strace ltrace valgrind unshare nsenter fakeroot proxychains"),
  ...table(0, "npx pnpx bunx uvx cross-env xvfb-run watch noglob nocorrect systemd-run setpriv prlimit arch"),
  ...table(1, "timeout gtimeout flock chroot taskset chrt gosu su-exec runuser faketime"),
]);
/** `uv run X`, `pnpm exec X`. */
const RUNNERS = /^(?:(?:npm|pnpm|yarn|bun|bundle) (?:exec|dlx|x)|(?:uv|poetry|pipenv|pdm|hatch|pipx|conda) run)$/;
const SHELLS = new Set("sh bash zsh dash ksh ash mksh fish csh tcsh".split(" "));
/** They take a shell line after `-c`, as the shells do. */
const TAKE_LINE = new Set("su runuser flock script sg npx".split(" "));
const FIND_ACTIONS = new Set(["-exec", "-execdir", "-ok", "-okdir"]);

/** Language 1 knows no wrapper's options, so it lists every command that one might run. */
export const GUESSING_DIALECT: Dialect = { innerOf, layered: false, followsVariables: false };

function innerOf(words: ShellWord[]): Inner[] {
  const starts = programStarts(words);
  if (starts.length > MOST_PROGRAMS) return [null];
  const inner: Inner[] = [];
  let fed = false;
  for (const start of starts) {
    const command = start === 0 ? words : words.slice(start);
    if (fed) command.push(UNKNOWN_WORD);
    if (start > 0) inner.push(command);
    const name = programName(command[0]?.text ?? "");
    inner.push(...handedOver(name, command.slice(1)));
    fed ||= name === "xargs" || name === "parallel";
  }
  return inner;
}

/** Options differ by system, so a word after an option is tried both as its value and as the program. */
function programStarts(words: ShellWord[]): number[] {
  const starts: number[] = [];
  let wanted = 1;
  let afterOption = false;
  for (let at = 0; at < words.length && wanted > 0 && starts.length <= MOST_PROGRAMS; at++) {
    const { text, known } = words[at] as ShellWord;
    if (at > 0 && known && /^(-|\w+=)/.test(text)) {
      afterOption = text.startsWith("-") && text !== "--" && !text.includes("=");
      continue;
    }
    starts.push(at);
    const name = programName(text);
    const next = words[at + 1]?.text ?? "";
    const operands = RUNNERS.test(`${name} ${next.slice(0, 8)}`) ? 1 : WRAPPERS.get(name);
    if (name === "command" && /^-[vV]$/.test(next)) break;
    if (operands !== undefined) wanted = Math.max(wanted, operands + 1);
    else if (!afterOption) wanted--;
    afterOption = false;
  }
  return starts;
}

const isOption = (word?: ShellWord): boolean => /^[-+][\w-]*$/.test(word?.text ?? "");
/** A shell's `-o pipefail` and `-O extglob`. */
const takesValue = (word?: ShellWord): boolean => /^[-+][a-zA-NP-Z]*[oO]$/.test(word?.text ?? "");

function handedOver(name: string, args: ShellWord[]): Inner[] {
  const line = (word: ShellWord | undefined): Inner => (word?.known ? word.text : null);
  if (name === "eval" || name === "watch" || name === "parallel") {
    const words =
      name === "eval"
        ? args
        : args.slice(
            Math.max(
              0,
              args.findIndex(({ text }) => !/^[-\d]/.test(text)),
            ),
          );
    return [words.every(({ known }) => known) ? words.map(({ text }) => text).join(" ") : null];
  }
  if (name === "trap") return [line(args.find(({ text }) => text !== "--"))];
  if (name === "find") return findActions(args);
  if (name === "env" || name === "sudo") {
    // They can set variables, change folder, or split a string into a command.
    const ownEnd = args.findIndex(({ text }, at) => !/^(-|\w+=)/.test(text) && !isOption(args[at - 1]));
    const own = ownEnd === -1 ? args : args.slice(0, ownEnd);
    const odd = name === "env" ? /^(-\w*[SC]|--[sc])/ : /^(-\w*[sieDR]|--(sh|lo|ed|ch))/;
    return own.some(({ text }) => odd.test(text)) || args.some(({ text }) => /^\w+=/.test(text)) ? [null] : [];
  }
  if (SHELLS.has(name) || TAKE_LINE.has(name)) {
    const flag = args.findIndex(({ text }) => /^(-[a-zA-Z]*|--command|--call)$/.test(text) && text.includes("c"));
    if (flag !== -1) {
      const isOperand = (word: ShellWord, at: number): boolean => !isOption(word) && !takesValue(args[at - 1]);
      const lines = args.filter((word, at) => at > flag && (isOperand(word, at) || at === flag + 1) && !isOption(word));
      // After a shell's first operand, `-c` is only an argument of the script.
      const late =
        SHELLS.has(name) && args.slice(0, flag).some((word, at) => isOperand(word, at) || word.text === "--");
      return [...lines.slice(0, 2).map(line), ...(late && readsInput(args) ? [null] : [])];
    }
    if (name === "su" || args.some(({ text }) => text.startsWith("--command="))) return [null];
    return SHELLS.has(name) && readsInput(args) ? [null] : [];
  }
  if (name === "source" || name === ".") return readsInput(args) ? [null] : [];
  return scriptMayEscape(name, args) ? [null] : [];
}

/** Whether a shell takes its commands from its input rather than from a file. */
function readsInput(args: ShellWord[]): boolean {
  const [first] = args;
  if (first?.text === "--version") return false;
  const file = args.find(({ text }) => !/^-[euxvn]+$/.test(text));
  return !file?.known || /^([-+]|\/dev\/|\/proc\/)/.test(file.text);
}

function findActions(args: ShellWord[]): Inner[] {
  const actions: ShellWord[][] = [];
  let action: ShellWord[] | undefined;
  for (const word of args) {
    if (!action) {
      action = FIND_ACTIONS.has(word.text) ? [] : undefined;
      if (action) actions.push(action);
    } else if (word.text === ";" || (word.text === "+" && action.at(-1)?.text === "{}")) {
      action = undefined;
    } else {
      action.push(word.text.includes("{}") ? { ...word, known: false } : word);
    }
  }
  if (actions.length > 4) return [null];
  return actions.flatMap((words) => [
    words,
    ...(words.some(({ text }) => programName(text) === "find") ? [null] : innerOf(words)),
  ]);
}
