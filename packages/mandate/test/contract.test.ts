import { describe, expect, test } from "vitest";
import { tidyMandate } from "../src/index.ts";
import {
  allow,
  allowing,
  bash,
  builtin,
  decisionOf,
  deny,
  mandateOf,
  mcp,
  restricting,
  shell,
} from "./support/judge.ts";

// Calls in which the shell or the tool does something other than it first seems to.

const UNKNOWN = "unknown";
const secret = { arg: "$paths", within: ["/srv/secret"] };
const env = { arg: "$paths", glob: ["**/.env"] };
const inProject = { arg: "$paths", within: ["$project"] };

describe("a word is left out of $paths only if the program cannot open it", () => {
  test.each([
    "grep --reg=KEY .env",
    "grep --regexp=KEY .env",
    "awk 1 -F .env",
    "awk 1 -v .env",
    "sed p -e .env",
    "sed -n -i '' .env",
    "./grep .env",
  ])("%s", (line) => expect(restricting(env, bash(line))).toBe(true));

  test.each(["grep -rn .env --include=a.ts src", "rg .env -A 3", "sed -i '' s/a/b/ x", "sed 's/a[[:space:]]/b[]/' x"])(
    "%s names no secret",
    (line) => expect(restricting(env, bash(line))).toBe(false),
  );

  test("GNU sed opens what BSD sed takes for the script", () => {
    expect(allowing(inProject, bash("sed -n -i '' /etc/crontab"))).toBe(false);
  });

  test.each(["sed 's/[]/]/;s/w x/y/' a", "sed 's/[^]/]/;s/w x/y/' a", "sed 's/[[:alpha:]/]/;s/w x/y/' a"])(
    "a class hides no command in %s",
    (line) => expect(restricting(env, bash(line))).toBe(UNKNOWN),
  );
});

describe("a glob's matches have no sure order", () => {
  test("so none is taken for a search pattern", () => {
    const globs = { "/srv/app/.e*": ["/srv/app/.env", "/srv/app/.eslintrc"] };
    expect(restricting(env, bash("grep .e*", { globs }))).toBe(true);
  });

  test("so none satisfies a word of an allow pattern", () => {
    const mandate = mandateOf([allow(shell("cd *", "git status *"))]);
    const globs = { "/srv/app/a/*": ["/srv/app/a/push"], "/srv/app/*": ["/srv/app/status"] };
    expect(decisionOf(mandate, bash("cd a || cd .; git *", { globs }))).toBe("hold");
    expect(decisionOf(mandate, bash("git *", { globs: { "/srv/app/*": ["/srv/app/status", "/srv/app/x"] } }))).toBe(
      "hold",
    );
    expect(decisionOf(mandate, bash("cd a; git status *", { globs }))).toBe("allow");
  });
});

describe("redirects", () => {
  const writes = { ...allow({ arg: "file_path", within: ["$project"] }), tool: "Write" };
  const mandate = mandateOf([allow(shell("echo *", "cat *", "cd *", "trap *")), writes]);
  test.each([
    ["echo x < /etc/hosts > /dev/stdin", "hold"],
    ["echo x 1< /etc/hosts > /dev/stdout", "hold"],
    ["{ echo x > /dev/fd/2; } 2< /etc/hosts", "hold"],
    ["trap 'echo x > a' EXIT; cd /etc", "hold"],
    ["echo x > C:/../../a", "hold"],
    ["cat < /etc/hosts >&2", "allow"],
    ["echo x > /dev/stderr", "allow"],
  ])("%s: %s", (line, decision) => expect(decisionOf(mandate, bash(line))).toBe(decision));
});

test.each([
  ["bash -c -o pipefail -O extglob 'rm -r x'", true],
  ["bash -co pipefail 'rm -r x'", true],
  ["bash -c -- '-;reboot'", true],
  ["bash -o pipefail -c ls", false],
  ["echo reboot | bash -s a -c ls", UNKNOWN],
  ["echo reboot | bash /dev/stdin -c ls", UNKNOWN],
  ["env -u A -S 'rm -r x'", UNKNOWN],
  ["echo reboot | sudo -u root -i", UNKNOWN],
])("a deny pattern on %j is %s", (line, truth) =>
  expect(restricting(shell("rm -r", "reboot"), bash(line))).toBe(truth),
);

describe("paths as the tool reads them", () => {
  test.each([" /etc/hosts", "\n/etc/hosts", "/srv/app/.. ", "file:/../../x/%2e%2e/srv/app/a"])(
    "%j may lead out of the project",
    (path) => expect(allowing(inProject, builtin("Write", { file_path: path }))).toBe(false),
  );

  test("on a POSIX machine, a drive is a folder's name", () => {
    expect(restricting(secret, builtin("Read", { file_path: "C:/../../secret/a" }))).toBe(true);
    expect(restricting(secret, bash("cat C:/../../secret/a"))).toBe(true);
    expect(restricting(secret, mcp({ path: "C:/../../secret/a" }))).toBe(UNKNOWN);
    const windows = { cwd: "C:\\app", project: "C:\\app" };
    expect(allowing(inProject, builtin("Read", { file_path: "C:/app/a/../b" }, windows))).toBe(true);
  });

  test("Grep takes several globs in one", () => {
    for (const glob of ["*.ts .env", "*.ts,.env"]) expect(restricting(env, builtin("Grep", { glob }))).toBe(true);
  });

  test("under a deny rule's within, any short MCP string may be a relative path", () => {
    const others = Array.from({ length: 40 }, (_, at) => deny({ arg: "$paths", glob: [`**/other${at}`] }));
    for (const args of [{ name: "key" }, { uri: "../secret/my key" }]) {
      expect(restricting(secret, mcp(args))).toBe(UNKNOWN);
      expect(decisionOf(mandateOf([allow(), deny(secret), ...others]), mcp(args))).toBe("hold");
    }
    expect(restricting({ arg: "$paths", glob: ["/srv/secret/**"] }, mcp({ note: "hi" }))).toBe(false);
  });
});

describe("mandates", () => {
  test.each([
    ["docs/**", "docs/a.md", true],
    ["docs/**", "docs/../a.md", false],
    ["docs/**", "a/docs/a.md", false],
    ["*/a.md", "../a.md", false],
    ["*/a.md", "~/a.md", false],
    ["**/*.md", "docs/a.md", true],
    ["**/*.md", "../a.md", false],
  ])("an allow rule's glob %j on the relative MCP path %j is %s", (glob, path, allows) => {
    expect(allowing({ arg: "path", glob: [glob] }, mcp({ path }))).toBe(allows);
  });

  test("$paths can be tested as text, once resolved", () => {
    const keys = { arg: "$paths", matches: ".*\\.key" };
    expect(restricting(keys, bash("ls; cat a.key"))).toBe(true);
    expect(restricting(keys, bash("cat a", { links: { "/srv/app/a": "/b.key" } }))).toBe(true);
    expect(restricting(keys, bash("cat a"))).toBe(false);
    expect(allowing({ arg: "$paths", matches: "/srv/app/.*" }, mcp({ path: "/srv/app/../a" }))).toBe(false);
    expect(allowing({ arg: "$paths", oneOf: ["/srv/app/a"] }, builtin("Read", { file_path: "a" }))).toBe(true);
  });

  test.each(["**/key[[:digit:]]", "**/key{1..3}", "**/*.(pem|key)"])("the glob %j is refused, not ignored", (glob) => {
    const rules = [{ id: "a", effect: "deny", tool: "*", when: [{ arg: "path", glob: [glob] }] }];
    expect(() => tidyMandate({ name: "A", rules })).toThrow(/but not/);
  });
});

test("a continued line hides nothing, wherever it is put", () => {
  const mandate = mandateOf([
    allow(shell("echo *", "cat *", "cd *", "git *")),
    deny(env),
    { ...allow({ arg: "file_path", within: ["$project"] }), tool: "Write" },
  ]);
  const lines = ["echo $HOME", 'echo "$HOME"', 'echo "$(touch x)"', "echo `touch x`", "cat <(touch x)", "echo $((a))"];
  lines.push(
    "echo $[a]",
    "cat $'\\x2eenv'",
    "cat .e{n,}v",
    "cat .en[v]",
    "echo a >> ~/x",
    "echo a &> /x",
    "A=b git log",
  );
  lines.push("echo a && touch x", "cd .. && echo a > x", "cat <<E\n$(touch x)\nE", "cat <<E\nE\ntouch x", "cat <<< $a");
  lines.push(
    "cat <<-E\n\tE\ntouch x",
    "echo a >| /x",
    "cat <> /x",
    "echo a >& /x",
    "echo a=~/x > {/x,}",
    "cat .{e..e}nv",
  );
  const continued = lines.flatMap((line) => [...line].map((_, at) => `${line.slice(0, at)}\\\n${line.slice(at)}`));
  expect(continued.filter((line) => decisionOf(mandate, bash(line)) === "allow")).toEqual([]);
});
