import type { Budget } from "../evaluate/budget.ts";
import { memo } from "../evaluate/memo.ts";
import { all, any, type Truth, UNKNOWN } from "../evaluate/truth.ts";
import { wildcard } from "../match/wildcard.ts";
import { programName, type ShellCommand, type ShellWord } from "./model.ts";

type WordsTest = (words: ShellWord[]) => Truth;

/** Their options are words after one dash, so `-exec` is not `-e -x -e -c`. */
const NO_BUNDLES = new Set("find go java javac gcc g++ clang openssl ffmpeg terraform tofu xcodebuild".split(" "));
const BUNDLE = /^-[a-zA-Z\d]+/;

const wordsOf = (pattern: string): string[] => pattern.trim().split(/\s+/);

/** The name under which a pattern and a command meet; undefined for a pattern that fits several programs. */
export function patternProgram(pattern: string): string | undefined {
  // A hook process reads hundreds of patterns for every call, and nearly all start with a plain word.
  const plain = pattern.slice(0, pattern.indexOf(" ") + 1);
  if (/^[a-z\d-]+ $/.test(plain)) return plain.slice(0, -1);
  const [first = ""] = wordsOf(pattern);
  return first.includes("*") ? undefined : programName(first);
}

export function shellTest(patterns: string[], allowing: boolean): (command: ShellCommand, budget: Budget) => Truth {
  const byProgram = new Map<string | undefined, string[]>();
  for (const pattern of patterns) memo(byProgram, patternProgram(pattern), () => []).push(pattern);
  const compiled = new Map<string, WordsTest>();
  const test = ({ words, opaque }: ShellCommand, budget: Budget): Truth => {
    const [program] = words;
    if (!program) return opaque && UNKNOWN;
    if (!program.known) return UNKNOWN;
    const fitting = [...(byProgram.get(programName(program.text)) ?? []), ...(byProgram.get(undefined) ?? [])];
    const size = fitting.length === 0 ? 0 : words.reduce((sum, { text }) => sum + 16 + text.length / 4, 0);
    const truth = any(fitting, (pattern) => {
      if (!budget.spend(size * (1 + pattern.length / 8))) return UNKNOWN;
      return memo(compiled, pattern, () => (allowing ? fromStart : anywhere)(wordsOf(pattern)))(words);
    });
    // What an opaque command also does can only add to what its words say.
    return opaque && truth === allowing ? UNKNOWN : truth;
  };
  const throughWrappers = (command: ShellCommand, budget: Budget): Truth => {
    if (!budget.spend(32)) return UNKNOWN;
    return any([command, ...command.inner], (each) => (each === command ? test : throughWrappers)(each, budget));
  };
  return allowing ? test : throughWrappers;
}

/** An allow pattern: word for word from the start, and a lone last `*` for the rest. */
function fromStart(pattern: string[]): WordsTest {
  const open = pattern.at(-1) === "*";
  const tests = (open ? pattern.slice(0, -1) : pattern).map(wildcard);
  return (words) => {
    for (const [at, word] of words.entries()) {
      if (!word.known || (word.unordered && at < tests.length)) return UNKNOWN;
      if (!(tests[at]?.(word.text) ?? open)) return false;
    }
    return words.length >= tests.length;
  };
}

/** A deny or hold pattern: the program by its base name, and each other word anywhere after it. */
function anywhere([program = "", ...pattern]: string[]): WordsTest {
  const isProgram = wildcard(programName(program));
  const wanted = (pattern.at(-1) === "*" ? pattern.slice(0, -1) : pattern).map(wantedWord);
  return ([first, ...args]) => {
    const name = programName(first?.text ?? "");
    if (!isProgram(name)) return false;
    const found = all(wanted, (isAmong) => isAmong(args, !NO_BUNDLES.has(name)));
    return found === false && args.some(({ known }) => !known) ? UNKNOWN : found;
  };
}

function wantedWord(wanted: string): (args: ShellWord[], bundles: boolean) => Truth {
  const fits = wildcard(wanted);
  const letters = /^-[a-zA-Z\d]+$/.test(wanted) ? [...wanted.slice(1)] : [];
  return (args, bundles) => {
    if (args.some(({ text }) => fits(text))) return true;
    if (!wanted.startsWith("-")) return false;
    const options = args.filter(({ text }) => text.startsWith("-")).map(({ text }) => text.split("=", 1)[0] as string);
    if (options.some((option) => fits(option) || (!bundles && fits(option.slice(1))))) return true;
    if (bundles && letters.length > 0) {
      const given = options.map((option) => BUNDLE.exec(option)?.[0] ?? "").join("");
      return letters.every((letter) => given.includes(letter));
    }
    // Many programs take `--forc` for `--force`.
    return options.some((option) => /^--./.test(option) && wanted.startsWith(option)) && UNKNOWN;
  };
}
