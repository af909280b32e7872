import { programUsage } from "../effects/table.ts";
import { isInterpreter, isLauncher, programName } from "../explain/programs.ts";

const listed = (list: string): ReadonlySet<string> => new Set(list.split(/,\s+/));

/** The words that follow are a command of their own. */
const COMMAND_RUNNERS = listed(`npx, pnpx, bunx, uvx, python -m, python3 -m, npm exec, pnpm exec, pnpm dlx, yarn dlx,
  uv run, poetry run, pipenv run, bundle exec, go run, cargo run, mise exec`);

/** The next word names a script of the project. */
const SCRIPT_RUNNERS = listed("npm run, pnpm run, yarn run, bun run, deno task, mise run, composer run");

/** What follows one of these can only say what to look at or check. */
const CHECKING = listed(`test, tests, spec, e2e, lint, check, typecheck, fmt, format, build, compile, verify, validate,
  vet, bench, coverage, generate, status, diff, log, logs, ps, plan, help, version, explain, info, search`);

/** The word after one of these says what is looked at, and secrets may be among the choices. */
const FETCHING = listed("get, list, ls, show, view, describe, inspect");

const TAKES_SCRIPT_FIRST = /^(.*sh|python|node|tsx|ts-node|bun|ruby|perl|php|lua|rscript|julia)$/;
const SCRIPT_FILE = /^(?!-|\/dev\/|\/proc\/)[\w./-]+\.[a-z]+$/i;
const PLAIN_WORD = /^[a-z][\w:-]*$/i;
const LONGEST_STEM = 7;

export const isPlain = (word = ""): boolean => PLAIN_WORD.test(word);

export function knownStart(words: string[], known: ReadonlySet<string>): number | undefined {
  return [3, 2, 1].find((length) => length <= words.length && known.has(words.slice(0, length).join(" ")));
}

function runsScript([program = "", file = ""]: string[]): boolean {
  return isInterpreter(program) && TAKES_SCRIPT_FIRST.test(programName(program)) && SCRIPT_FILE.test(file);
}

/** How many first words it takes to name the program: `npx tsc`, `python manage.py`, `npm run lint`. */
export function programLength(words: string[]): number {
  const skipped = knownStart(words, COMMAND_RUNNERS) ?? 0;
  const command = words.slice(skipped);
  return skipped + (knownStart(command, SCRIPT_RUNNERS) ? 3 : runsScript(command) ? 2 : 1);
}

/** The first words of a command, which say what it does. */
export interface Stem {
  words: string[];
  /** They say that it only looks or checks, so further words are details. */
  isRoutine: boolean;
  /** They go on past the program's name to one of its subcommands. */
  hasSubcommand: boolean;
}

const says = (word: string, verbs: ReadonlySet<string>): boolean =>
  word
    .slice(word.lastIndexOf("/") + 1)
    .split(/[:_.-]/)
    .some((part) => verbs.has(part));

/** Whether a stem only looks, even if at something that its further words choose. */
export const onlyFetches = ({ words }: Stem): boolean => says(words.at(-1) ?? "", FETCHING);

/** Where a known program follows, as in `wrap test npm run lint`, the rest is a command and not a detail. */
export function stemOf(words: string[]): Stem {
  const stem = ownStem(words);
  const rest = words.slice(stem.words.length, 2 * LONGEST_STEM);
  const [next = ""] = rest;
  const startsCommand = isPlain(next) && (programUsage(next)?.sub || isInterpreter(next) || isLauncher(next));
  if (!stem.isRoutine || !startsCommand) return stem;
  const inner = stemOf(rest);
  return { ...inner, words: [...stem.words, ...inner.words], hasSubcommand: inner.isRoutine };
}

function ownStem(words: string[]): Stem {
  const named = Math.min(programLength(words), words.length);
  const isScript = knownStart(words, SCRIPT_RUNNERS) !== undefined;
  const stem = (length: number, isRoutine: boolean): Stem => {
    return { words: words.slice(0, length), isRoutine, hasSubcommand: isScript || length > named };
  };
  for (const [at, word] of words.slice(0, LONGEST_STEM).entries()) {
    const isVerb = at >= named && isPlain(word) && !words[at - 1]?.startsWith("-");
    const isName = at === named - 1 && (isScript || !isPlain(words[named]));
    if ((isVerb || isName) && says(word, CHECKING)) return stem(at + 1, true);
    if (isVerb && says(word, FETCHING)) return isPlain(words[at + 1]) ? stem(at + 2, true) : stem(at + 1, false);
  }
  const firstOther = words.findIndex((word, at) => at >= named && !isPlain(word));
  return stem(Math.min(firstOther === -1 ? words.length : firstOther, named + 2), false);
}

/** An interpreter that names no script, or a launcher that names no program: allowing it would allow any code. */
export function isBareInterpreter(words: string[]): boolean {
  const [program = "", next = ""] = words;
  if (
    runsScript(words) ||
    knownStart(words, SCRIPT_RUNNERS) ||
    /^(bun|deno) (test|lint|fmt)$/.test(`${program} ${next}`)
  )
    return false;
  const runner = knownStart(words, COMMAND_RUNNERS);
  if (runner === undefined && isInterpreter(program)) return true;
  const rest = words.slice(runner ?? 1);
  const startsInterpreter = (word: string, at: number): boolean =>
    word !== "." && isInterpreter(word) && isBareInterpreter(rest.slice(at));
  if (runner === undefined && !isLauncher(program)) return false;
  const takesLine = /^(eval|su|ssh|watch|xargs|parallel)$/.test(programName(program));
  return takesLine || rest.every((word) => word.startsWith("-") || isLauncher(word)) || rest.some(startsInterpreter);
}
