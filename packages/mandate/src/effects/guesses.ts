import type { ShellWord } from "../shell/model.ts";
import type { Deed } from "./deeds.ts";
import type { Reading } from "./usage.ts";

// No table can list every option of every build tool, or any project's tasks. Their names say a good deal.

const set = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));

const OPTION_PARTS: [Deed, ReadonlySet<string>][] = [
  [
    "run",
    set(`exec execute cmd command shell eval require import loader preload plugin plugins toolexec vettool wrapper runner
      interpreter executable editor pager linker compiler javaagent pdbcls tx`),
  ],
  ["add-package", set("install")],
  ["connect", set("registry proxy host hostname remote upload pastebin url server endpoint mirror")],
];

const CHECKS = set(`test tests build lint check checks typecheck tsc types type format fmt vet verify validate compile
  coverage cover e2e spec unit integration bench benchmark profile gen generate codegen clean dev start watch preview
  all ci docs doc assemble package`);
const PUBLISHES = set("deploy publish");
/** Beside a word for a check, as in `test-upload` or `pre-push`, these only say what is checked. */
const MAY_PUBLISH = set("release upload ship push");
const WIPES = set("destroy drop wipe flush flushall flushdb reset nuke purge teardown");
const GRAVE_OPTION = /^--(deploy|publish|push|destroy|drop|wipe|purge)$/;

/** `test:e2e`, `scripts/run_tests.sh` and `:api:flywayClean`, as their words. */
function partsOf(name: string): string[] {
  const spaced = name.slice(0, 200).replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

function graveDeedIn(parts: string[]): Deed | undefined {
  const onlyChecks = parts.some((part) => CHECKS.has(part) || part === "pre");
  if (parts.some((part) => PUBLISHES.has(part) || (MAY_PUBLISH.has(part) && !onlyChecks))) return "publish";
  return !onlyChecks && parts.some((part) => WIPES.has(part)) ? "wipe" : undefined;
}

/** A task or script builds if its name starts by saying so, or ends as `runTests` and `db:generate` do. */
export function guessAtTask({ text, known }: ShellWord, isScript: boolean, reading: Reading): void {
  const own = isScript ? text.slice(text.lastIndexOf("/") + 1).replace(/\.\w{1,4}$/, "") : text.replace(/^:.*:/, "");
  const parts = known ? partsOf(own) : [];
  const grave = graveDeedIn(parts);
  if (grave) reading.maybe.add(grave);
  const builds = CHECKS.has(parts[0] ?? "") || /^(tests?|spec|lint|check|build|generate)$/.test(parts.at(-1) ?? "");
  reading.deeds.add(builds && !parts.some((part) => /^(prod|production|live)$/.test(part)) ? "build" : "run");
  if (!known) reading.unsure = true;
}

/** For a script or a program that no table knows, whose first words may be subcommands. */
export function guessAtTasks(reading: Reading): void {
  const names = reading.guessesInner
    ? []
    : reading.values
        .filter(({ role }) => role === "any")
        .slice(0, 2)
        .map(({ word }) => word);
  for (const { text } of names.filter((word) => reading.args.includes(word) && /^[a-z][\w:-]*$/.test(word.text))) {
    const grave = graveDeedIn(partsOf(text));
    if (grave) reading.maybe.add(grave);
  }
  for (const option of reading.guessesInner ? [] : reading.args) {
    const grave = GRAVE_OPTION.test(option.text) && graveDeedIn(partsOf(option.text));
    if (grave) reading.maybe.add(grave);
  }
}

/** A program's own name can say as much as a task's: `semantic-release@22`, `git-push`. */
export function guessAtProgram(reading: Reading): void {
  if (graveDeedIn(partsOf(reading.name.replace(/\..*| .*/s, ""))) === "publish") reading.maybe.add("publish");
  guessAtTasks(reading);
}

export function guessAtOption(name: string, word: ShellWord, reading: Reading): void {
  reading.given.add(name);
  const parts = partsOf(name);
  for (const [deed, hints] of parts[0] === "no" ? [] : OPTION_PARTS) {
    if (parts.some((part) => hints.has(part))) reading.maybe.add(deed);
  }
  if (name !== word.text || !name.startsWith("--")) guessAtWord(word, reading);
}

export function guessAtWord(word: ShellWord, reading: Reading): void {
  const { text, known } = word;
  if (known && /\$\(|`|;|&&/.test(text)) reading.maybe.add("run");
  const url = /(?:^|[=+])((?:[a-z]{2,10}:\/\/|git@)\S+)/.exec(text.slice(0, 4096))?.[1];
  if (url) reading.values.push({ role: "url", word: { ...word, text: url }, option: "guess" });
  // `--out=FILE`, `-oFILE`, `KEY=FILE`, `--cov-report=xml:FILE`, `@FILE`
  const attached = /^-[a-zA-Z](?=[./~])|^[\w.-]{1,64}=|^@/.exec(text)?.[0].length ?? 0;
  const value = text.slice(attached);
  const nested = /^[\w.-]{1,64}[=:](?![/:]\/?)(.+)|^[\w.-]{1,64}[=:](\/[^/].*)/s.exec(value);
  const texts = attached === 0 && text.startsWith("-") ? [] : [value, nested?.[1] ?? nested?.[2] ?? ""];
  for (const each of url ? [] : texts.filter(Boolean)) {
    reading.values.push({ role: "any", word: each === text ? word : { ...word, text: each, tilde: each[0] === "~" } });
  }
}
