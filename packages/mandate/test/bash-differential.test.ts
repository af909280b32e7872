import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "../../testkit/src/scratch.ts";
import { contextNeeds } from "../src/index.ts";
import { splitShell } from "../src/shell/index.ts";
import { allow, bash, decisionOf, deny, mandateOf, shell } from "./support/judge.ts";
import { shellLine } from "./support/shell-lines.ts";

/** Set SAYSO_SHELL_LINES for a longer run. */
const LINES = Number(process.env.SAYSO_SHELL_LINES ?? 400);

const root = scratchFolder();
const [bin, log, world] = ["bin", "log", "world"].map((name) => join(root, name));
const [cwd, home] = [join(world, "a/b/work"), join(world, "a/b/home")];
const FILES = ["a.txt", "b.txt", "sub/c.txt"].map((name) => join(cwd, name));

/** It lets through every line that the evaluator is sure to have understood. */
const mandate = mandateOf([
  allow(shell("*")),
  { ...allow({ arg: "file_path", within: ["/"] }), tool: "Write" },
  deny(shell("never")),
]);

beforeAll(() => {
  mkdirSync(bin);
  for (const [name, status] of Object.entries({ p: 0, q: 0, no: 1 })) {
    const script = `#!/bin/sh\nprintf '%s\\037' "$PWD" ${name} "$@" >> '${log}'/$$\necho out\nexit ${status}\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  for (const name of ["bash", "cat", "env", "timeout", "xargs"]) {
    const real = process.env.PATH.split(":")
      .map((folder) => join(folder, name))
      .find(existsSync);
    if (real) symlinkSync(real, join(bin, name));
  }
  symlinkSync(join(bin, "bash"), join(bin, "sh"));
});

function resetWorld() {
  for (const folder of [world, log]) rmSync(folder, { recursive: true, force: true });
  for (const folder of [join(cwd, "sub"), home, log]) mkdirSync(folder, { recursive: true });
  for (const file of FILES) writeFileSync(file, "old");
}

function runBash(line) {
  const env = { PATH: bin, HOME: home, V: "sub" };
  return spawnSync(join(bin, "bash"), ["--norc", "-c", line], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    timeout: 30_000,
  });
}

/** Bash lists the matches, as a client would. */
function contextFor(line) {
  const context = { cwd, project: cwd, home };
  const globs = contextNeeds(mandate, bash(line, context)).globs.map((glob) => {
    const listing = `shopt -s nullglob; IFS=; for f in $1; do printf '%s\\n' "$f"; done`;
    const { stdout } = spawnSync(join(bin, "bash"), ["--norc", "-c", listing, "bash", glob], {
      encoding: "utf8",
      env: {},
    });
    return [glob, stdout.split("\n").filter(existsSync)];
  });
  return { ...context, globs: Object.fromEntries(globs) };
}

function observe(line) {
  runBash(line);
  const runs = readdirSync(log).map((name) => readFileSync(join(log, name), "utf8").split("\x1f").slice(0, -1));
  const files = readdirSync(world, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return { runs, written: paths.filter((path) => !FILES.includes(path) || readFileSync(path, "utf8") !== "old") };
}

const withInner = (commands) => commands.flatMap((command) => [command, ...withInner(command.inner)]);

function describes({ words, folders }, [folder, ...argv], globbed) {
  const texts = words.map(({ text, tilde }) => (tilde ? home + text.slice(1) : text));
  if (!folders.includes(folder) && !folders.includes(null)) return false;
  // xargs adds words, and a glob is judged by its matches in every folder that the shell could be in.
  if (words.some(({ known }) => !known)) return texts[0] === argv[0];
  if (globbed && folders.length > 1) return argv.every((word) => texts.includes(word));
  return texts.join("\x1f") === argv.join("\x1f");
}

test("whatever bash runs or writes was judged, or the line was held", { timeout: 120_000 + LINES * 100 }, () => {
  const seen = { allowed: 0, runs: 0, writes: 0 };
  const missed = [];
  for (const line of fc.sample(shellLine, LINES)) {
    if (seen.allowed === 0) resetWorld();
    const context = contextFor(line);
    if (decisionOf(mandate, bash(line, context)) !== "allow") continue;
    const { commands, writes } = splitShell(line, context);
    const { runs, written } = observe(line);
    const globbed = Object.keys(context.globs).length > 0;
    const unjudged = [
      ...runs.filter((run) => !withInner(commands).some((command) => describes(command, run, globbed))),
      ...written.filter((file) => !writes.some(({ path }) => resolve(path) === file)),
    ];
    if (unjudged.length > 0) missed.push({ line, unjudged });
    seen.allowed++;
    seen.runs += runs.length;
    seen.writes += written.length;
    resetWorld();
  }
  expect(missed.sort((a, b) => a.line.length - b.line.length).slice(0, 12)).toEqual([]);
  // Holding everything would pass too.
  expect(seen.allowed).toBeGreaterThan(LINES / 6);
  expect(seen.runs).toBeGreaterThan(seen.allowed);
  expect(seen.writes).toBeGreaterThan(LINES / 30);
  if (process.env.SAYSO_SHELL_LINES) console.log(seen);
});
