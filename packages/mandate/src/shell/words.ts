import type { ParsedScript, Word, WordPart } from "unbash";
import { expandBraces } from "../match/glob.ts";
import type { Machine } from "../paths/machine.ts";
import { below, isAbsolute, join, LONGEST_PATH, normalise } from "../paths/spelling.ts";
import type { Folders, ShellWord } from "./model.ts";
import type { Variables } from "./variables.ts";

const SPECIAL = /[\\*?[\]{},~]/g;
const PLAIN_WORD = /^[\w./-]+$/;
const PLAIN_VARIABLE = /^\$([\w$!#]+|\{#?\w+((:?-|##?|%%?)[\w ./*-]*|:\d+(:\d+)?)?\})$/;
const ODD_ESCAPE = /\\(?![nrt'"\\]|x[2-7][\da-fA-F]|1[0-7]{2}|0[4-7][0-7])/;

// Between reading a word and handing it over, it is kept with a backslash before each quoted special character.
const protect = (text: string): string => text.replace(SPECIAL, "\\$&");
const unprotect = (text: string): string => text.replace(/\\(.)/gs, "$1");
const bare = (text: string): string => text.replace(/\\./gs, "__");

/** The text of `"$(cat <<'EOF' … EOF)"`, which is how agents write a long argument. */
export function quotedHeredoc(script: ParsedScript | undefined): string | undefined {
  const [statement, another] = script?.commands ?? [];
  if (script?.errors?.length || another || statement?.background || statement?.command.type !== "Command") return;
  const { name, prefix, suffix } = statement.command;
  const [heredoc] = suffix;
  if (name?.text !== "cat" || prefix.length > 0 || suffix.length !== 1 || heredoc?.type !== "HereDoc") return;
  if (!heredoc.delimiter?.quoted || heredoc.descriptor || !heredoc.closing) return;
  const body = heredoc.operator === "<<-" ? heredoc.body.text.replace(/(^|\n)\t+/g, "$1") : heredoc.body.text;
  let end = body.length;
  while (body[end - 1] === "\n") end--;
  return body.slice(0, end);
}

function unquoted(text: string): string {
  return text.replace(/\\(.?)/gs, (_pair, next: string) => (next === "\n" ? "" : protect(next || "\\")));
}

function protectedPart(part: WordPart, quoted: boolean, around: Surroundings): string | undefined {
  switch (part.type) {
    case "Literal":
      return quoted ? protect(part.value) : unquoted(part.text);
    case "SingleQuoted":
      return protect(part.value);
    case "AnsiCQuoted":
      // Bash cuts a word at NUL, and other bytes depend on the locale.
      return /^[\t\n\r -~]*$/.test(part.value) && !ODD_ESCAPE.test(part.text) ? protect(part.value) : undefined;
    case "DoubleQuoted":
      return protectedParts(part.parts, true, around);
    case "Glob":
    case "BraceExpansion":
      return /["'$`\\(]/.test(part.text) ? undefined : part.text;
    case "CommandExpansion": {
      const text = quoted ? quotedHeredoc(part.script) : undefined;
      return text === undefined ? undefined : protect(text);
    }
    case "SimpleExpansion":
      return around.statusIsText && part.text === "$?" ? "$\\?" : around.variables?.valueOf(part.text);
    case "ParameterExpansion":
      return around.variables?.valueOf(part.text);
    default:
      return undefined;
  }
}

function protectedParts(parts: readonly WordPart[], quoted: boolean, around: Surroundings): string | undefined {
  const texts = parts.map((part) => protectedPart(part, quoted, around));
  return texts.includes(undefined) ? undefined : texts.join("");
}

function shapeOf(parts: readonly WordPart[], quoted: boolean): ShellWord["shape"] {
  const shapes = parts.map((part) => {
    if (part.type === "DoubleQuoted") return shapeOf(part.parts, true);
    if (/^(Literal|SingleQuoted|AnsiCQuoted|ProcessSubstitution)$/.test(part.type) || part.text === "$?") return "one";
    if (part.type === "Glob") return "many";
    const isPlain = part.type === "CommandExpansion" || PLAIN_VARIABLE.test(part.text);
    return isPlain ? (quoted ? "one" : "many") : undefined;
  });
  if (shapes.includes(undefined)) return undefined;
  return shapes.includes("many") ? "many" : "one";
}

/** Where the shell is, for file globs. Without a machine they are unknown. */
export interface Surroundings {
  folders: Folders;
  machine?: Machine;
  /** `echo $?` only prints a number. */
  statusIsText?: boolean;
  variables?: Variables;
}

/** The words that one word of the source becomes. */
export function expandWord(word: Word, around: Surroundings): ShellWord[] {
  if (PLAIN_WORD.test(word.text)) return [{ text: word.text, known: true, tilde: false }];
  const { folders, machine } = around;
  const unknown = [{ text: word.value, known: false }];
  const text = word.parts ? protectedParts(word.parts, false, around) : unquoted(word.text);
  // zsh replaces `=name` by the program's path, and bash the `~` of `name=~/a:~/b`.
  if (text === undefined) return [{ text: word.value, known: false, shape: shapeOf(word.parts ?? [], false) }];
  if (/^(=\w|[\w[\]+]+=(.*:)?~)/s.test(text)) return unknown;
  const alternatives = braces(text);
  if (!alternatives) return unknown;
  const words: ShellWord[] = [];
  for (const alternative of alternatives) {
    const tilde = alternative.startsWith("~") && /^[~{]/.test(word.text);
    // `~name` is another user's home.
    if (tilde && !(/^~(\/|$)/.test(alternative) && /^(\{|~(\/|$))/.test(word.text))) return unknown;
    const plain = { text: unprotect(alternative), known: true, tilde };
    const matches = isGlob(alternative) ? machine && globMatches(alternative, tilde, folders, machine) : [];
    if (!matches) return [{ text: word.value, known: false, shape: "glob", tilde }];
    if (matches.length === 0) words.push(plain);
    for (const match of matches) words.push({ ...plain, text: match, unordered: matches.length > 1 });
  }
  return words;
}

function isGlob(text: string): boolean {
  const unprotected = bare(text);
  const bracket = unprotected.indexOf("[");
  return /[*?]/.test(unprotected) || (bracket !== -1 && unprotected.includes("]", bracket));
}

/** Only plain lists such as `src/{a,b}`: sequences, nesting and quoting have rules of their own. */
function braces(text: string): string[] | undefined {
  const unprotected = bare(text);
  const inside = unprotected.slice(unprotected.indexOf("{") + 1, Math.max(0, unprotected.lastIndexOf("}")));
  if (!unprotected.includes("{") || !/,|\.\./.test(inside)) return [text];
  if (text.length > 1024 || /[{}\\]/.test(text.replace(/\{[^{},\\]*,[^{}\\]*\}/g, ""))) return undefined;
  const alternatives = expandBraces(text);
  return alternatives?.includes("") ? undefined : alternatives;
}

/** The words that a file glob gives, from the matches that the client found. */
function globMatches(glob: string, tilde: boolean, folders: Folders, machine: Machine): string[] | undefined {
  if (glob.length > LONGEST_PATH) return undefined;
  const wildFrom = glob.lastIndexOf("/", bare(glob).search(/[*?[]/)) + 1;
  const [start, wild] = [unprotect(glob.slice(0, wildFrom)), glob.slice(wildFrom)];
  // Older shells match `..` with `.*`.
  if (/(^|\/)\.(\.|[*?]+|\[.*)?(\/|$)/.test(wild)) return undefined;
  const expanded = tilde ? machine.expandHome(start) : start;
  const words = new Set<string>();
  let known = true;
  for (const folder of folders) {
    const joined = expanded === undefined ? "" : join(folder ?? ".", expanded);
    if (!isAbsolute(joined) || machine.leavesThroughLink(joined)) return undefined;
    const root = normalise(joined);
    const matches = machine.matches(`${root.replace(/[\\*?[\]]/g, "\\$&").replace(/\/$/, "")}/${wild}`);
    if (matches?.length === 0) words.add(unprotect(glob));
    known &&= matches !== undefined;
    for (const match of matches ?? []) {
      const rest = below(root, normalise(match));
      if (!rest) return undefined;
      words.add(start + rest + (wild.endsWith("/") ? "/" : ""));
    }
  }
  return known ? [...words] : undefined;
}
