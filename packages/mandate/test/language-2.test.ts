import { readFileSync } from "node:fs";
import { parseJson, readCall } from "@sayso/protocol";
import { describe, expect, test } from "vitest";
import { effectsOf, isGrave, needsOutside, quoteWords } from "../src/effects/index.ts";
import { compileMandate, contextNeeds, readMandate } from "../src/index.ts";
import { bash, builtin, decisionOf, mcp, verdictOf } from "./support/judge.ts";
import { largeCalls } from "./support/large-calls.ts";

const mandateOf = (...rules) => {
  const named = rules.map((rule, at) => ({ id: `r${at}`, ...rule }));
  return compileMandate(readMandate({ language: 2, name: "Test", rules: named }));
};
const rule = (effect, action, ...when) => ({ effect, action, when });
const shell = (...patterns) => ({ arg: "$command", shell: patterns });
const does = (...deeds) => ({ arg: "$command", does: deeds });
const ANYTHING = { effect: "allow", tool: "*" };
const SANDBOX = { sandbox: true };

describe("the worked cases mean the same as in language 1", () => {
  const lines = readFileSync(new URL("fixtures/worked-cases.jsonl", import.meta.url), "utf8");
  test.each(
    lines
      .trim()
      .split("\n")
      .map((line) => parseJson(line)),
  )("$name", ({ mandate, cases }) => {
    const compiled = compileMandate(readMandate({ ...mandate, language: 2 }));
    const differing = cases.filter(({ call, expect: decision }) => decisionOf(compiled, readCall(call)) !== decision);
    expect(differing.map(({ call }) => call.arguments)).toEqual([]);
  });
});

test("the manual's shell lines get the verdicts that it gives", () => {
  const section = readFileSync("docs/mandates.md", "utf8").split("## Shell commands")[1].split("###")[0];
  const mandate = mandateOf(...parseJson(/```json(.*?)```/s.exec(section)[1]));
  const rows = [...section.matchAll(/^\| `(.*?)` \| (\w+) /gm)].map(([, line, decision]) => [line, decision]);
  const git = { defaultBranch: "main" };
  expect(rows.length).toBeGreaterThan(5);
  expect(rows.map(([line]) => [line, decisionOf(mandate, bash(line, { git }))])).toEqual(rows);
});

describe("actions", () => {
  const mandate = mandateOf(
    rule("allow", ["read", "write"], { arg: "$paths", within: ["$project"] }),
    rule("allow", "shell", shell("ls *")),
    rule("allow", "fetch", { arg: "$url", host: ["docs.test", "$registries"] }),
    rule("hold", "write", { arg: "$deletes", glob: ["**/keep.*"] }),
  );
  const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
  test.each([
    [undefined, "Edit", { file_path: "a" }, "allow"],
    [undefined, "Edit", { file_path: "../a" }, "hold"],
    [undefined, "Edit", {}, "hold"],
    [undefined, "Unheard", { file_path: "a" }, "hold"],
    [undefined, "write_file", { file_path: "a" }, "hold"],
    ["unheard", "Edit", { file_path: "a" }, "hold"],
    ["constructor", "name", {}, "hold"],
    ["gemini", "write_file", { file_path: "a" }, "allow"],
    ["gemini", "run_shell_command", { command: "ls > out" }, "allow"],
    ["gemini", "run_shell_command", { command: "ls > /out" }, "hold"],
    ["gemini", "web_fetch", { prompt: "Read https://docs.test/a" }, "allow"],
    ["gemini", "web_fetch", { prompt: "Read https://docs.test/a and https://other.test" }, "hold"],
    ["codex", "apply_patch", { command: patch("*** Add File: a", "+x", "*** Delete File: b") }, "allow"],
    ["codex", "apply_patch", { command: patch("*** Add File: a", "  *** Add File: /b") }, "hold"],
    ["codex", "apply_patch", { command: patch("*** Update File: a", "*** Move to: ../b") }, "hold"],
    ["codex", "apply_patch", { command: patch("*** Update File: keep.txt", "*** Move to: b") }, "hold"],
    ["codex", "apply_patch", { command: patch("*** Add File: a", "*** Copy File: /b") }, "hold"],
    [undefined, "PowerShell", { command: "ls" }, "hold"],
    [undefined, "Exec", { command: "ls" }, "allow"],
    [undefined, "Connect", { host: "docs.test", port: 8443 }, "allow"],
    [undefined, "Connect", { host: "docs.test/@other.test", port: 443 }, "hold"],
    [undefined, "Connect", { host: "mirror.test", port: 443 }, "allow"],
    [undefined, "Connect", { host: "other.test", port: 443 }, "hold"],
  ])("%s %s %j: %s", (client, tool, args, decision) => {
    expect(decisionOf(mandate, builtin(tool, args, { client, registries: ["mirror.test"] }))).toBe(decision);
  });

  test("an MCP tool matches no action, whatever its name", () => {
    expect(decisionOf(mandate, { ...bash("ls"), server: "other" })).toBe("hold");
  });
});

describe("in the sandbox", () => {
  const mandate = mandateOf(
    { ...rule("allow", "shell"), contained: true },
    { ...rule("allow", "shell", shell("gh pr checks *")), outside: true },
    rule("hold", "shell", shell("npm publish")),
    rule("deny", "write", { arg: "$paths", glob: [".claude/**"] }),
  );
  test.each([
    ["npm test && gh pr checks 1", "allow", ["gh pr checks 1"]],
    ["timeout 9 gh pr checks 'a b' > /anywhere", "allow", ["gh pr checks 'a b'"]],
    ["git push", "allow", []],
    ["$TOOL build > $LOG", "allow", []],
    ["npm test && npm publish", "hold", ["npm publish"]],
    ["sh -c 'npm publish'", "hold", ["npm publish"]],
    ["gh pr checks 1 > .claude/settings.json", "deny", []],
  ])("%s: %s, and %j leaves", (line, decision, outside) => {
    expect(verdictOf(mandate, bash(line, SANDBOX))).toMatchObject({ decision, outside });
  });

  test("a contained rule counts nowhere else", () => {
    expect(verdictOf(mandate, bash("ls"))).toEqual(expect.not.objectContaining({ outside: expect.anything() }));
    for (const call of [bash("ls"), bash("ls", { sandbox: false }), builtin("Exec", { command: "ls" }, SANDBOX)]) {
      expect(decisionOf(mandate, call)).toBe("hold");
    }
    expect(decisionOf(mandate, builtin("Write", { file_path: "a" }, SANDBOX))).toBe("hold");
  });

  test("only an outside rule lets a command out, and doubt holds it", () => {
    const open = mandateOf(ANYTHING, ...mandate.mandate.rules.map(({ id: _, ...rest }) => rest));
    const leave = (command) => decisionOf(open, builtin("Outside", { command }, SANDBOX));
    expect(leave("gh pr checks 1")).toBe("allow");
    for (const line of ["ls", "gh pr checks $N", "gh pr checks 1; ls", "gh pr checks 1 > a", "X=1 gh pr checks 1"]) {
      expect(leave(line), line).toBe("hold");
    }
  });

  test("a rule that is not written for the sandbox is not loosened by it", () => {
    const narrow = mandateOf(rule("allow", "shell", shell("rm *"), { arg: "$paths", within: ["$project/docs"] }));
    expect(decisionOf(narrow, bash("rm $X", { ...SANDBOX, cwd: "/srv/app/docs" }))).toBe("hold");
  });
});

describe("folders", () => {
  const mandate = mandateOf(
    rule("allow", "write", { arg: "$paths", within: ["$project", "$scratch"] }),
    rule("deny", "write", { arg: "$paths", glob: [".claude/**", "$project/locked/**"] }),
  );
  const inTmp = { project: "/tmp/a/app", cwd: "/tmp/a/app", home: "/tmp/a/home" };
  const nested = { project: "/srv/app/.claude/worktrees/w" };
  test.each([
    ["/srv/two/a", { git: { worktrees: ["/srv/two"] } }, "allow"],
    ["/srv/two/a", {}, "hold"],
    ["/srv/two/locked/a", { git: { worktrees: ["/srv/two"] } }, "deny"],
    ["/srv/app/.claude/worktrees/w/a", nested, "allow"],
    ["/srv/app/a", nested, "allow"],
    ["/srv/app/a", { project: "/srv/app/.worktrees/w" }, "hold"],
    ["/srv/home/a", { project: "/srv/home/.claude/worktrees/w" }, "hold"],
    ["/srv/app/.claude/worktrees/w/.claude/a", nested, "deny"],
    ["/srv/app/.claude/worktrees/w/a", { links: { "/srv/app/.claude/worktrees/w": "/srv/app/.claude" } }, "deny"],
    ["/tmp/a", {}, "allow"],
    ["/tmp/a", { links: { "/tmp/a": "/etc/a" } }, "hold"],
    ["/tmpfs/a", {}, "hold"],
    ["/tmp/a", { scratch: ["/run/1"] }, "hold"],
    ["/run/1/a", { scratch: ["/run/1"] }, "allow"],
    ["/tmp/a/home/.bashrc", inTmp, "hold"],
    ["/tmp/a/beside", inTmp, "hold"],
    ["/tmp/b", inTmp, "allow"],
    ["/srv/home/.claude/plans/a.md", {}, "allow"],
    ["/srv/home/.claude/plans/../settings.json", {}, "deny"],
  ])("%s with %j: %s", (file_path, context, decision) => {
    expect(decisionOf(mandate, builtin("Write", { file_path }, context))).toBe(decision);
  });
});

test("a guess holds a call, and only certainty denies it", () => {
  const mandate = mandateOf(
    ANYTHING,
    { effect: "deny", tool: "*", when: [{ arg: "$reads", glob: ["*.key"] }] },
    rule("deny", "shell", does("push-default")),
  );
  const calls = ["cat a.key", "git push origin main", "tool a.key", "tool git push origin main", "echo a.key"].map(
    (line) => bash(line),
  );
  expect(calls.map((call) => decisionOf(mandate, call))).toEqual(["deny", "deny", "hold", "hold", "allow"]);
  expect([mcp({ path: "a.key" }), mcp({ title: "a.key" })].map((call) => decisionOf(mandate, call))).toEqual([
    "deny",
    "hold",
  ]);
});

describe("a fact that was not looked up is unknown", () => {
  const mandate = mandateOf(rule("allow", "shell", does("push", "read", "write")));
  const git = { branch: "fix", defaultBranch: "main" };
  test.each([
    ["git push", git, "allow"],
    ["git push", { defaultBranch: "main" }, "hold"],
    ["git push origin fix", { branch: "fix" }, "hold"],
    ["git push", { ...git, redirectsPush: true }, "hold"],
    ["git push origin 1.2", git, "hold"],
    ["git push origin 1.2", { ...git, tags: { 1.2: false } }, "allow"],
    ["rm -r cache", { ignored: { "/srv/app/cache": true } }, "allow"],
    ["rm -r cache", {}, "hold"],
  ])("%s with %j: %s", (line, facts, decision) =>
    expect(decisionOf(mandate, bash(line, { git: facts }))).toBe(decision),
  );

  test("the client is asked for just what matters", () => {
    const needs = (line) => contextNeeds(mandate, bash(line)).git;
    expect(needs("git status")).toEqual({ ignored: [], tags: [], branches: false });
    expect(needs("rm -r a; git push origin b")).toEqual({ ignored: ["/srv/app/a"], tags: ["b"], branches: true });
  });
});

test("$branches and $url select what each command names", () => {
  const mandate = mandateOf(
    rule("allow", "shell", does("push"), { arg: "$branches", matches: "agent/.*" }),
    rule("allow", "shell", does("connect"), { arg: "$url", host: ["docs.test"] }),
  );
  const decide = (line) => decisionOf(mandate, bash(line, { git: { branch: "agent/a", defaultBranch: "main" } }));
  expect(decide("git push && curl -s https://docs.test/a")).toBe("allow");
  expect(["git push origin HEAD b", "curl https://docs.test https://a.test"].map(decide)).toEqual(["hold", "hold"]);
});

test("a limit counts each command that a deed covers", () => {
  const mandate = mandateOf({ ...rule("allow", "shell", does("pull")), limit: { per: "1h", calls: 2 } });
  expect(
    ["git fetch; git pull", "git fetch; git pull; git fetch"].map((line) => decisionOf(mandate, bash(line))),
  ).toEqual(["allow", "hold"]);
});

test.each([
  ["x=a; cat $x", ["/srv/app/a"]],
  [`x=a && cat \${x}/b`, ["/srv/app/a/b"]],
  ["false && x=a; cat $x", [null]],
  ["x=a & cat $x", [null]],
  ["(x=a); cat $x", [null]],
  ["x=a | cat $x", [null]],
  ["x=a; read x; cat $x", [null]],
  ["x=a; for x in b; do cat $x; done", [null]],
  ["x=a; x+=b; cat $x", [null]],
  ["x='a b'; cat $x", [null]],
  ["x=a; sh -c 'cat $x'", [null]],
  ["x=a cat $x", [null]],
  ["HOME=/a; cat $HOME/b", [null]],
])("a variable is followed only where its value is certain: %s", (line, reads) => {
  expect(effectsOf(bash(line)).at(-1).reads).toEqual(reads);
});

test.each([
  ["git push origin fix", "No rule allows this command, which pushes a branch other than the default."],
  ["git push -f origin fix", 'Held by rule "r1". The command overwrites or deletes a remote branch.'],
  [
    "npm run release",
    `Held because rule "r1" may apply: the command's words suggest that it publishes, releases or deploys.`,
  ],
  ["tool a.key", 'Held because rule "r2" may apply: the command may use a file that the rule covers.'],
])("the reason says what the command does: %s", (line, reason) => {
  const mandate = mandateOf(
    rule("allow", "shell", shell("npm *", "tool *")),
    rule("hold", "shell", does("force-push", "publish")),
    rule("deny", "shell", { arg: "$reads", glob: ["*.key"] }),
  );
  expect(verdictOf(mandate, bash(line, { git: { defaultBranch: "main" } })).reason).toBe(reason);
});

test("quoted words read back as they were", () => {
  const words = ["a=b", "", "it's", "$(x)", "a b\n", "~", "*", "{a,b}", "=ls", "-x=1"];
  expect(effectsOf(bash(quoteWords(words)))[0].words.map(({ text }) => text)).toEqual(words);
});

test("what needs the outside, and what is grave", () => {
  const lines = ["git status", "git -C a fetch", "gh pr view", "gh --version", "npm publish"];
  expect(lines.map((line) => needsOutside(line.split(" ")))).toEqual([false, true, true, false, true]);
  expect(lines.map((line) => isGrave(bash(line)))).toEqual([false, false, false, false, true]);
});

describe("large calls", () => {
  const mandate = mandateOf(
    ANYTHING,
    rule("deny", "shell", does("discard")),
    rule("deny", "shell", { arg: "$reads", glob: ["*.key"] }),
  );
  const starts = ["git push origin", "gh api graphql -f", "grep -r", "make", "rm -r", "find", "env", "curl -F", "tool"];
  // Nothing here is timed: quadratic work on calls of this size would not end.
  test.each(starts)("a verdict is reached after %s", (start) => {
    for (const piece of ["a ", "-a ", "a", "a:", "a/", "[", "mutation(", "a=", "$a ", "."]) {
      const line = `${start} ${piece.includes(" ") ? piece.repeat(9000) : `'query=${piece.repeat(100_000 / piece.length)}'`}`;
      expect(verdictOf(mandate, bash(line)).reason).not.toContain("could not be judged");
    }
  });

  test("past a bound, nothing is allowed outside the sandbox", () => {
    const { "line of sudo ": wrappers, "line of eval ": evals } = largeCalls(20_000);
    expect([wrappers(), evals()].map((call) => decisionOf(mandate, call))).toEqual(["hold", "hold"]);
  });

  test("padding does not hide a command from a hold rule in the sandbox", () => {
    for (const padding of ["ls; ".repeat(9000), `echo ${"a".repeat(140_000)}; `, "env ".repeat(100)]) {
      expect(decisionOf(mandate, bash(`${padding}git reset --hard`, SANDBOX))).not.toBe("allow");
    }
  });
});
