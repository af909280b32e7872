import { isInterpreter, isLauncher, programName } from "../explain/programs.ts";

const commands = (list: string): ReadonlySet<string> => new Set(list.split(/,\s+/));

/** They reach whichever files they are given, so they are left open only inside a folder. */
const FILE_COMMANDS = commands("ls, cat, head, tail, wc, grep, cd, stat, du, diff, cut, jq, mkdir, touch");

/** Commands whose further words are worth leaving open. Any other is kept whole, since its flags may do anything. */
const ROUTINE_COMMANDS = commands(`pwd, echo, which, df, tr, basename, dirname, pytest, jest, vitest, tsc, eslint,
  prettier, biome, ruff, mypy, black, git status, git diff, git log, git show, git blame, git add, git commit,
  git rev-parse, git ls-files, git stash list, npm test, npm ls, npm view, npm outdated, pnpm test, pnpm lint,
  pnpm build, yarn test, yarn lint, yarn build, bun test, deno test, cargo build, cargo test, cargo check, cargo clippy,
  cargo fmt, go build, go test, go vet, go fmt, dotnet build, dotnet test, pip list, pip show, docker ps, docker images,
  docker logs, docker compose ps, docker compose logs, kubectl get, kubectl describe, kubectl logs, terraform plan,
  terraform validate, gh pr view, gh pr list, gh pr diff, gh pr checks, gh issue view, gh issue list, gh run view,
  gh run list`);

/** The next word names a script of the project, and what follows belongs to that script. */
const SCRIPT_RUNNERS = commands("npm run, pnpm run, yarn run, bun run");

/** The words that follow are a command of their own. */
const COMMAND_RUNNERS = commands(`npx, pnpx, bunx, uvx, python -m, python3 -m, npm exec, pnpm exec, uv run, poetry run,
  bundle exec`);

const TAKES_SCRIPT_FIRST = /^(.*sh|python|node|tsx|ts-node|bun|ruby|perl|php|lua|rscript|julia)$/;
const SCRIPT_FILE = /^(?!-|\/dev\/|\/proc\/)[\w./-]+\.[a-z]+$/i;

function knownStart(words: string[], known: ReadonlySet<string>): number | undefined {
  return [3, 2, 1].find((length) => length <= words.length && known.has(words.slice(0, length).join(" ")));
}

function runsScript([program = "", file = ""]: string[]): boolean {
  return isInterpreter(program) && TAKES_SCRIPT_FIRST.test(programName(program)) && SCRIPT_FILE.test(file);
}

/** How many first words say what a command does, so that the rest can be left open; `undefined` if all of them. */
export function prefixLength(words: string[], inFolder: boolean): number | undefined {
  const skipped = knownStart(words, COMMAND_RUNNERS) ?? 0;
  const command = words.slice(skipped);
  const known = knownStart(command, ROUTINE_COMMANDS) ?? (inFolder ? knownStart(command, FILE_COMMANDS) : undefined);
  if (known !== undefined) return skipped + known;
  if (knownStart(command, SCRIPT_RUNNERS) && /^\w/.test(command[2] ?? "")) return skipped + 3;
  return runsScript(command) ? skipped + 2 : undefined;
}

/** An interpreter that names no script, or a launcher that names no program: allowing it would allow any code. */
export function isBareInterpreter(words: string[]): boolean {
  if (prefixLength(words, false) !== undefined) return false;
  const runner = knownStart(words, COMMAND_RUNNERS);
  const [program = ""] = words;
  if (runner === undefined && !isLauncher(program)) return isInterpreter(program);
  const rest = words.slice(runner ?? 1);
  const startsInterpreter = (word: string, at: number): boolean =>
    word !== "." && isInterpreter(word) && !runsScript(rest.slice(at, at + 2));
  const takesLine = /^(eval|su|ssh|watch|xargs|parallel)$/.test(programName(program));
  return takesLine || rest.every((word) => word.startsWith("-") || isLauncher(word)) || rest.some(startsInterpreter);
}
