import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@sayso/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expandGlobs } from "../src/context/globs.ts";
import { realTargets } from "../src/context/links.ts";

test("links lead where the system would go", () => {
  const root = scratchFolder();
  mkdirSync(join(root, "a/b"), { recursive: true });
  writeFileSync(join(root, "a/file"), "");
  const links = { near: "a/b", far: join(root, "near"), dangling: "near/../gone", loop: "loop" };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(root, link));
  const paths = ["a/file", "a/file/below", "new", "loop", "x".repeat(300), "near", "far/new/deeper", "dangling"];
  expect(realTargets(paths.map((path) => `${root}/${path}`))).toEqual({
    [`${root}/near`]: `${root}/a/b`,
    [`${root}/far/new/deeper`]: `${root}/a/b/new/deeper`,
    [`${root}/dangling`]: `${root}/a/gone`,
  });
});

test("a glob has every match that bash gives it, or is left unknown", () => {
  const root = scratchFolder();
  const names = [
    "a",
    "ab",
    "b",
    ".a",
    "a.b",
    "a b",
    "(a)",
    "a|b",
    "a+",
    "[a]",
    "!a",
    "^",
    "-",
    "é",
    "🙂",
    "a\nb",
    "*",
    "a\\",
    "]",
  ];
  for (const name of names) writeFileSync(join(root, name), "");
  for (const folder of ["d", ".d"]) mkdirSync(join(root, folder, "a"), { recursive: true });
  const pieces = [
    "*",
    "*",
    "?",
    "a",
    "b",
    "d",
    ".",
    "/",
    "[ab]",
    "[!a]",
    "[^a]",
    "[a-c]",
    "[]a]",
    "[a]",
    "[.]",
    "[[:alpha:]]",
    "[",
    "]",
  ];
  const piece = fc.constantFrom(...pieces, "\\*", "\\(", "\\)", "\\|", "+", "\\[", "\\\\", "!", "^", "-", "\\ ");
  const globs = fc
    .sample(fc.array(piece, { minLength: 1, maxLength: 4 }), 3000)
    .map((parts) => `${root}/${parts.join("")}`)
    .filter((glob) => !/\/\.\.|\/\//.test(glob));
  const script = globs
    .map((glob) => `for f in ${glob}; do [ -e "$f" ] && printf '%s\\0' "$f"; done; printf '\\1'`)
    .join("\n");
  const byBash = execFileSync("bash", { input: script, env: { PATH: process.env.PATH, LC_ALL: "C.UTF-8" } })
    .toString()
    .split("\x01");
  const known = globs.flatMap((glob, at) => {
    const ours = expandGlobs([glob])?.[glob];
    return ours ? [{ glob, ours, bash: byBash[at].split("\0").slice(0, -1).sort() }] : [];
  });
  expect(known.filter(({ ours, bash }) => ours.join("\0") !== bash.join("\0")).slice(0, 5)).toEqual([]);
  expect(known.length).toBeGreaterThan(0.6 * globs.length);
});

test("a glob with too many matches is left unknown", () => {
  const root = scratchFolder();
  for (let n = 0; n <= 1000; n++) writeFileSync(join(root, `${n}`), "");
  expect(expandGlobs([`${root}/*`, `${root}/100?`])).toEqual({ [`${root}/100?`]: [`${root}/1000`] });
});
