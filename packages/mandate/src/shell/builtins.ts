import type { ShellWord } from "./model.ts";

/** They set variables or change what later words mean. */
const CHANGE_THE_SHELL = new Set(
  "export declare typeset local readonly let read mapfile readarray getopts unset alias hash enable shopt".split(" "),
);
const ARITHMETIC_TESTS = /^-(eq|ne|lt|le|gt|ge)$/;
const PLAIN_SET_OPTION = /^([-+][euxvo]+|pipefail|errexit|nounset|xtrace)$/;

/** Whether a builtin does more than its words show. Bash evaluates `a[$(command)]` wherever it expects a variable. */
export function hasHiddenEffect([program, ...args]: ShellWord[], safeVariables: ReadonlySet<string>): boolean {
  const texts = args.map(({ text }) => text);
  switch (program?.text) {
    case "export":
      return texts.length === 0 || !texts.every((text) => isSafeAssignment(text, safeVariables));
    case "set":
      return !texts.every((text) => PLAIN_SET_OPTION.test(text));
    case "printf":
      return /^-v/.test(texts[0] ?? "") || /%[^a-zA-Z%]{0,32}n/.test(texts[texts[0] === "--" ? 1 : 0] ?? "");
    case "wait":
      return texts.some((text) => /^-\w*p/.test(text));
    case "test":
    case "[":
      return texts.includes("-v");
    case "[[":
      return texts.some((text, at) => {
        const numbers = /^-?\d+$/.test(texts[at - 1] ?? "") && /^-?\d+$/.test(texts[at + 1] ?? "");
        return text === "-v" || (ARITHMETIC_TESTS.test(text) && !numbers);
      });
    default:
      return CHANGE_THE_SHELL.has(program?.text ?? "");
  }
}

export function isSafeAssignment(text: string, safeVariables: ReadonlySet<string>): boolean {
  return safeVariables.has(text) || safeVariables.has(text.split("=", 1)[0] as string);
}

/** Whether a loop may set this variable. `for PATH in …` changes which programs run. */
export function isLoopVariable(name: string): boolean {
  return /^([a-z][a-z\d]*|[A-Z])$/.test(name) && !name.endsWith("path");
}
