import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compileMandate, evaluate } from "@sayso/mandate";
import { TEMPLATES } from "@sayso/mandate/templates";
import { scratchFolder } from "@sayso/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { withFacts } from "../src/context/describe.ts";
import { registriesOf } from "../src/context/registries.ts";

const compiled = compileMandate(TEMPLATES.find(({ id }) => id === "pull-request-agent").build({}));
let [home, project, env] = ["", "", {}];

function write(path, text = "") {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
const git = (line) => execFileSync("git", line.split(" "), { cwd: project, env, stdio: "pipe" });

function factsOf(tool, args, from = project) {
  const context = { cwd: from, project: from, home };
  return withFacts({ server: "builtin", tool, arguments: args, context, env }, { compiled }).call;
}
const decide = (command, from) => evaluate(compiled, factsOf("Bash", { command }, from), { now: 0 }).decision;

beforeEach(() => {
  home = realpathSync(scratchFolder());
  project = join(home, "app");
  env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  write(join(home, ".gitconfig"), "[user]\nname = A\nemail = a@example.test\n");
  write(join(project, ".gitignore"), "/made\n*.log\n");
  for (const file of ["src/a.ts", "src/b.ts", "build/a.sh", "made/a", "made/b", "a.log", "b.log"])
    write(join(project, file));
  for (const line of ["init -b main", "add -A", "commit -m first", "switch -c fix"]) git(line);
});

test("what git ignores may be deleted, and other work may not", () => {
  write(join(project, "notes/new.md"));
  for (const line of ["rm -rf made", "rm made/*", "rm *.log", "rm -rf absent"])
    expect(decide(line), line).toBe("allow");
  for (const line of ["rm -rf build", "rm -rf src/*", "rm -r notes", "git checkout src"])
    expect(decide(line), line).toBe("hold");
  git("add -f made/a");
  expect(decide("rm -rf made")).toBe("hold");
});

test("a link in an ignored place does not stand for its target", () => {
  symlinkSync(join(project, "src"), join(project, "made/link"));
  for (const line of ["rm -rf made/link/", "rm made/link/*"]) expect(decide(line), line).toBe("hold");
});

describe("a push", () => {
  test("is judged by the branch that is checked out", () => {
    expect(decide("git push")).toBe("allow");
    git("switch main");
    expect([decide("git push"), decide("git push origin fix")]).toEqual(["hold", "allow"]);
    git("switch --detach");
    expect(decide("git push origin HEAD")).toBe("hold");
  });

  test("knows the default branch from the remote, or from CI", () => {
    git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/stable");
    expect([decide("git push origin HEAD:stable"), decide("git push origin HEAD:next")]).toEqual(["hold", "allow"]);
    env.GITHUB_EVENT_PATH = join(home, "event.json");
    write(env.GITHUB_EVENT_PATH, JSON.stringify({ repository: { default_branch: "next" } }));
    expect(decide("git push origin HEAD:next")).toBe("hold");
  });

  test("of a tag is held, whatever its name", () => {
    git("tag harmless");
    expect([decide("git push origin harmless"), decide("git push origin fix:v1.0-fixes")]).toEqual(["hold", "allow"]);
  });

  test.each([
    ["remote.origin.push HEAD:main"],
    ["remote.origin.mirror true"],
    ["push.followTags true"],
    ["push.default matching"],
    ["push.default upstream", "branch.fix.merge refs/heads/main"],
  ])("is held where settings send it elsewhere: %s", (...settings) => {
    for (const setting of settings) git(`config ${setting}`);
    expect(decide("git push")).toBe("hold");
  });
});

test("a worktree is part of the project wherever it lies, if both ends agree", () => {
  git("worktree add ../second -b second");
  const second = join(home, "second");
  expect([decide("touch ../second/a"), decide("touch ../app/a", second), decide("touch ../other/a")]).toEqual([
    "allow",
    "allow",
    "hold",
  ]);
  write(join(home, "other/.git"), "gitdir: /elsewhere\n");
  write(join(project, ".git/worktrees/second/gitdir"), join(home, "other/.git"));
  expect(decide("touch ../other/a")).toBe("hold");
});

test("a call carries only the facts that it needs", () => {
  git("worktree add ../second -b second");
  expect(factsOf("Bash", { command: "git status && npm test" }).context).toEqual({ cwd: project, project, home });
});

test("looking up facts runs nothing that the repository names", () => {
  write(join(home, "spy.sh"), `touch ${home}/app/made/ran`);
  execFileSync("git", ["config", "core.fsmonitor", `sh ${home}/spy.sh`], { cwd: project, env });
  decide("rm -rf src made && git push");
  expect(factsOf("Bash", { command: "ls made/*" }).context.globs[`${project}/made/*`]).toHaveLength(2);
});

test("registries come from the machine's settings, and never from a project's", () => {
  write(join(project, ".npmrc"), "registry=https://project.test/");
  write(
    join(home, ".npmrc"),
    "\uFEFFregistry=https://name:secret@mirror.test/npm\r\n; registry=https://old.test\r\n@a:registry=https://scoped.test",
  );
  const hosts = registriesOf({
    HOME: home,
    GOPROXY: "https://go.test,direct",
    PIP_EXTRA_INDEX_URL: "https://extra.test/simple",
  });
  expect(hosts).toEqual(
    expect.arrayContaining(["mirror.test", "scoped.test", "go.test", "extra.test", "index.crates.io"]),
  );
  for (const host of ["project.test", "old.test", "registry.npmjs.org", "proxy.golang.org"])
    expect(hosts).not.toContain(host);
});
