import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { changedFiles, stretchesOf } from "../src/calls/patches.ts";

test("each file of git's own diff gets its own part, whatever it is called or holds", () => {
  const cwd = mkdtempSync(join(tmpdir(), "sayso-diff-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...words) => execFileSync("git", words, { cwd, env, encoding: "utf8" });
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  git("init", "-q");
  for (const name of ["moved", "gone", "tool"]) write(name, `${name}\n`);
  git("add", "-A");
  const before = git("write-tree").trim();
  renameSync(join(cwd, "moved"), join(cwd, "new name"));
  rmSync(join(cwd, "gone"));
  chmodSync(join(cwd, "tool"), 0o755);
  mkdirSync(join(cwd, "x b"));
  write("x b/tool", "++ b/other\nx\rdiff --git a/tool b/tool\n");
  write("image", "\0");
  write('é "q"', "quoted\n");
  git("add", "-A");

  const paths = git("diff", "--cached", "--name-only", "-z", before).split("\0").slice(0, -1);
  const rows = changedFiles({ files: paths.map((path) => ({ path })), diff: git("diff", "--cached", before) });
  expect(Object.fromEntries(rows.map(({ path, patch }) => [path, patch]))).toEqual({
    gone: "deleted file mode 100644\n@@ -1 +0,0 @@\n-gone\n",
    image: "Binary files /dev/null and b/image differ\n",
    "new name": "rename from moved\n",
    tool: "old mode 100644\nnew mode 100755\n",
    "x b/tool": "@@ -0,0 +1,2 @@\n+++ b/other\n+x\rdiff --git a/tool b/tool\n",
    'é "q"': "@@ -0,0 +1 @@\n+quoted\n",
  });
});

test("a part of a diff that the list of files leaves out is still shown", () => {
  const diff = "diff --git a/b.js b/b.js\n@@ -0,0 +1 @@\n+unlisted\n";
  expect(changedFiles({ files: [{ path: "a.js" }], diff })).toEqual([
    { path: "a.js" },
    { path: "b.js", patch: "@@ -0,0 +1 @@\n+unlisted\n" },
  ]);
});

test("a heading that is dressed as context is shown as a heading, and an unknown line is kept", () => {
  const patch = "*** Begin Patch\n*** Add File: a\n+1\n+2\n *** delete file: b\n?\n*** End Patch\n";
  expect(stretchesOf(patch)).toEqual([
    { kind: "file", text: "Add File: a\n" },
    { kind: "added", text: "1\n2\n" },
    { kind: "deletion", text: " *** delete file: b\n" },
    { kind: "place", text: "?\n" },
  ]);
});
