import { expect, test } from "vitest";
import { identityOf, isSameCall } from "../src/identity/index.ts";

const COMMIT = "a".repeat(40);
const push = (commit, shown) => ({
  kind: "push",
  remote: "git@host:app",
  refs: [{ ref: "refs/heads/main", commit, shown }],
});

/** A held call from a checkout in `project`. */
function from(project, args = {}, context = {}, tool = "Bash") {
  const facts = { cwd: project, project, home: "/home/a", repository: "git@host:app", bindings: [push(COMMIT)] };
  return { server: "builtin", tool, arguments: { command: "git push", ...args }, context: { ...facts, ...context } };
}

test.each([
  ["another checkout", from("/one"), from("/srv/two")],
  [
    "another home",
    from("/one", { command: "cp a /home/a/b" }),
    from("/one", { command: "cp a /root/b" }, { home: "/root" }),
  ],
  ...["git log a..b", "go test ./...", "docker build ."].map((command) => [
    `another checkout for ${command}`,
    from("/one", { command }),
    from("/two", { command }),
  ]),
  ["a timeout", from("/one"), from("/one", { timeout: 5 })],
  ["the scratch folders", from("/one", {}, { scratch: ["/tmp/1"] }), from("/one", {}, { scratch: ["/tmp/2"] })],
  [
    "the worktrees",
    from("/one", {}, { git: { branch: "a", worktrees: ["/w"] } }),
    from("/one", {}, { git: { branch: "a" } }),
  ],
  [
    "the branch, for a bound push",
    from("/one", {}, { git: { branch: "a" } }),
    from("/one", {}, { git: { branch: "b" } }),
  ],
  ["a link to the checkout", from("/one", {}, { links: { "/one": "/real", "/one/a": "/real/a" } }), from("/two")],
  ["what is shown", from("/one"), from("/one", {}, { bindings: [push(COMMIT, { diff: "x" })] })],
  [
    "the checkout in the line",
    from("/one", { command: 'cd "/one/a" && make' }),
    from("/two", { command: 'cd "/two/a" && make' }),
  ],
  [
    "the checkout in a path",
    from("/one", { file_path: "/one/a b" }, {}, "Write"),
    from("/two", { file_path: "/two/a b" }, {}, "Write"),
  ],
  ["links", from("/one", {}, { links: { "/one/a": "/one/b" } }), from("/two", {}, { links: { "/two/a": "/two/b" } })],
])("%s makes no other call", (_name, one, other) => {
  expect(isSameCall(one, other)).toBe(true);
});

test.each([
  ["the commit", from("/one"), from("/one", {}, { bindings: [push("b".repeat(40))] })],
  ["having no binding", from("/one"), from("/one", {}, { bindings: undefined })],
  ["the repository", from("/one"), from("/one", {}, { repository: "git@host:other" })],
  [
    "a folder of no repository",
    from("/one", {}, { repository: undefined }),
    from("/two", {}, { repository: undefined }),
  ],
  ["the folder within the checkout", from("/one"), from("/one", {}, { cwd: "/one/a" })],
  [
    "the branch",
    from("/one", {}, { git: { branch: "a" }, bindings: [] }),
    from("/one", {}, { git: { branch: "b" }, bindings: [] }),
  ],
  ["the sandbox", from("/one"), from("/one", {}, { sandbox: true })],
  ["the tool", from("/one"), from("/one", {}, {}, "Exec")],
  [
    "where a link leads",
    from("/one", {}, { links: { "/one/a": "/b" } }),
    from("/one", {}, { links: { "/one/a": "/c" } }),
  ],
  ["a longer name", from("/one", { command: "rm /one-old" }), from("/two", { command: "rm /two-old" })],
  ["a path on another host", from("/one", { command: "scp a h:/one" }), from("/two", { command: "scp a h:/two" })],
  [
    "a path that ssh takes along",
    from("/one", { command: "ssh h rm /one" }),
    from("/two", { command: "ssh h rm /two" }),
  ],
  ["the checkout's neighbour", from("/a/one", { command: "rm -r ../x" }), from("/b/two", { command: "rm -r ../x" })],
  [
    "a file beside the checkout",
    from("/a/one", { file_path: "/a/one/../x" }, {}, "Write"),
    from("/b/two", { file_path: "/b/two/../x" }, {}, "Write"),
  ],
  ["a folder that a shell splits", from("/one", { command: "rm /one" }), from("/a b", { command: "rm /a b" })],
  [
    "the text of a file",
    from("/one", { content: "/one" }, {}, "Write"),
    from("/two", { content: "/two" }, {}, "Write"),
  ],
  [
    "an argument that spells a folder's stand-in",
    from("/one", { command: "/one" }),
    from("/one", { command: { located: ["", ["project", ""], ""] } }),
  ],
])("%s makes another call", (_name, one, other) => {
  expect(isSameCall(one, other)).toBe(false);
});

test("a tool that no table knows has only its hash, since its `timeout` may be an effect", () => {
  const call = { server: "cache", tool: "set", arguments: { timeout: 5 } };
  expect([identityOf(call), isSameCall(call, call)]).toEqual([undefined, false]);
});

test("law 8: an identity never changes", () => {
  expect(identityOf(from("/one", { command: "cd /one/a && git push", timeout: 5 }))).toMatchInlineSnapshot(
    `"0c3b1923fc45e36874d2a99567b9574965607475fa458ceab6abe7d4cba81645"`,
  );
});
