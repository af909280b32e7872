import { parseJson } from "@sayso/protocol";
import { describe, expect, test } from "vitest";
import { contextNeeds } from "../src/index.ts";
import { allow, allowing, builtin, CONTEXT, deny, mandateOf, mcp, restricting } from "./support/judge.ts";

const UNKNOWN = "unknown";

/** Each row: the value, whether an allow rule is satisfied, and the condition's value in a deny rule. */
function table(tests, rows, context) {
  test.each(rows)(`${JSON.stringify(tests)} on %j`, (value, allows, restricts) => {
    const [condition, call] = [{ arg: "x", ...tests }, mcp(value === undefined ? {} : { x: value }, context)];
    expect([allowing(condition, call), restricting(condition, call)]).toEqual([allows, restricts]);
  });
}

describe("values", () => {
  table({ equals: true }, [
    [true, true, true],
    [false, false, false],
    ["true", false, UNKNOWN],
    [undefined, false, false],
  ]);
  table({ equals: { a: [1], b: null } }, [
    [{ b: null, a: [1] }, true, true],
    [{ a: [1] }, false, false],
  ]);
  table({ equals: [1, 2] }, [
    [[1, 2], true, true],
    [[2, 1], false, false],
  ]);
  table({ oneOf: ["a", "b"] }, [
    [["a", "b"], true, true],
    [["a", "c"], false, true],
    [[], false, false],
    ["A", false, false],
  ]);
  table({ min: 0, max: 100 }, [
    [0, true, true],
    [parseJson("100.0000000000000000001"), false, false],
    [parseJson("99.9999999999999999999"), true, true],
    [parseJson("1e999"), false, false],
    ["5", false, UNKNOWN],
    [null, false, UNKNOWN],
  ]);
  table({ equals: parseJson("9007199254740993") }, [
    [9007199254740992, false, false],
    [parseJson("9.007199254740993e15"), true, true],
  ]);
  table({ matches: ".*DROP.*" }, [
    ["a DROP b", true, true],
    ["a\nDROP", false, UNKNOWN],
    ["drop", false, false],
    [1, false, UNKNOWN],
  ]);
  table({ matches: "(" }, [["(", false, UNKNOWN]]);

  test.each([
    [{ edits: [{ path: "a" }, { path: "a" }] }, true, true],
    [{ edits: [{ path: "a" }, {}] }, false, true],
    [{ edits: [{ path: "b", PATH: "a" }] }, false, UNKNOWN],
    [{ Edits: [{ path: "a" }] }, false, UNKNOWN],
    [{ editſ: [{ path: "a" }] }, false, UNKNOWN],
    [{ edits: '[{"path":"a"}]' }, false, UNKNOWN],
    [{ "edits.path": "a" }, false, UNKNOWN],
  ])("edits.path steps through %j", (args, allows, restricts) => {
    const condition = { arg: "edits.path", equals: "a" };
    expect([allowing(condition, mcp(args)), restricting(condition, mcp(args))]).toEqual([allows, restricts]);
  });

  test("inherited properties are absent", () => {
    expect(restricting({ arg: "constructor.name", equals: "Object" }, mcp({}))).toBe(false);
  });
});

describe("hosts", () => {
  table({ host: ["*.example.test", "Bücher.test", "127.0.0.1"] }, [
    ["https://a.b.example.test:8443/x", true, true],
    ["HTTP://A.EXAMPLE.TEST.", true, true],
    ["https://xn--bcher-kva.test/", true, true],
    ["http://0x7f.1/", true, true],
    ["https://example.test/", false, false],
    ["https://badexample.test/", false, false],
    ["https://a.example.test@other.test/", false, false],
    ["https://other.test/#.example.test", false, false],
    ["https://a.example.test\\@other.test/", false, true],
    ["https://other.test\\@a.example.test/", false, UNKNOWN],
    ["ftp://a.example.test/", false, UNKNOWN],
    ["a.example.test", false, UNKNOWN],
  ]);
});

describe("paths", () => {
  const links = { "/srv/data/out": "/etc", "/srv/in": "/srv/data/a", "/srv/alias": "/srv/real" };
  table(
    { within: ["/srv/data/", "/srv/alias", "~/notes"] },
    [
      ["/srv//data/./a/../b", true, true],
      ["/srv/data2", false, false],
      ["/srv/data/../x", false, false],
      ["/srv/data/a\\..\\..\\x", false, true],
      ["/srv/DATA/a", false, UNKNOWN],
      ["/srv/data/out/new", false, true],
      ["/srv/data/out/../x", false, true],
      ["/srv/in", true, true],
      ["/srv/in/../b", false, UNKNOWN],
      ["/srv/real/a", true, true],
      ["~/notes/a", true, true],
      ["file:///srv/data/%2e%2e/x", false, false],
      ["file:///srv/data/a%20b", true, true],
      ["file://host/srv/data", false, UNKNOWN],
      ["/srv/x\0/../data/a", false, true],
      ["data/a", false, UNKNOWN],
      [7, false, UNKNOWN],
    ],
    { ...CONTEXT, links },
  );
  table({ within: ["$project"] }, [["/srv/app/a", false, UNKNOWN]]);
  table({ within: ["C:\\Users\\ann"] }, [
    ["c:/Users/ann\\a", true, true],
    ["C:\\Users\\ann\\..\\bob", false, false],
  ]);
  table({ glob: ["**/.ssh/**", "/srv/*/[a-c]?.{md,txt}"] }, [
    ["/h/.ssh", true, true],
    ["/h/.SSH/.key", false, true],
    ["/srv/.d/b1.txt", true, true],
    ["/srv/d/e/b1.txt", false, false],
    ["/srv/d/d1.md", false, false],
    [".ssh/id", true, true],
  ]);
  table(
    { glob: ["*.pem"] },
    [
      ["/srv/app/a.pem", true, true],
      ["/etc/ssl/a.pem", false, true],
    ],
    CONTEXT,
  );
  table(
    { glob: ["$project/*"] },
    [
      ["/srv/[a]/x", true, true],
      ["/srv/a/x", false, false],
    ],
    { project: "/srv/[a]" },
  );
});

describe("$paths", () => {
  const inside = { arg: "$paths", within: ["/srv/app"] };
  const secret = { arg: "$paths", within: ["/srv/secret"] };
  const env = { arg: "$paths", glob: ["**/.env"] };

  test("finds paths anywhere in MCP arguments", () => {
    expect(allowing(inside, mcp({ a: [{ b: "/srv/app/x" }], note: "hi" }))).toBe(true);
    expect(allowing(inside, mcp({ a: "/srv/app/x", b: { c: "file:///etc/x" } }))).toBe(false);
    expect(allowing(inside, mcp({ a: "/srv/app/x", b: "~/x" }))).toBe(false);
    expect(allowing(inside, mcp({ note: "hi" }))).toBe(false);
    expect(restricting(env, mcp({ files: { "a/.env": "x" } }))).toBe(true);
    expect(restricting(env, mcp({ anything: [".env"] }))).toBe(true);
    for (const path of ["/a/.env ", '"/a/.env"', "C:\\a\\.env.", "C:\\a\\.env::$DATA"]) {
      expect(restricting(env, mcp({ path }))).toBe(true);
    }
    expect(allowing(inside, mcp({ path: "file:///srv/app/x?/../../../etc" }))).toBe(false);
    expect(restricting(secret, mcp({ path: "x" }))).toBe(UNKNOWN);
    expect(restricting(secret, mcp({ path: "/srv/app/x", count: 1 }))).toBe(false);
  });

  test("takes a built-in tool's path fields, not its content", () => {
    expect(allowing(inside, builtin("Write", { file_path: "a", content: "/etc/x" }))).toBe(true);
    expect(restricting(env, builtin("Write", { file_path: "/srv/app/.gitignore", content: ".env" }))).toBe(false);
    expect(restricting(env, builtin("NotebookEdit", { notebook_path: "/a/.env" }))).toBe(true);
    expect(restricting(env, builtin("Grep", { pattern: "x", glob: "{a,.env}" }))).toBe(true);
  });

  test("a search is judged by everything that it could reach", () => {
    expect(allowing(inside, builtin("Grep", { pattern: "/etc" }))).toBe(true);
    expect(allowing(inside, builtin("Glob", { pattern: "**/*.ts" }))).toBe(true);
    for (const pattern of ["../*", "/etc/*", "~/*", "a/**/../../x"])
      expect(allowing(inside, builtin("Glob", { pattern }))).toBe(false);
    expect(restricting(secret, builtin("Glob", { pattern: "**", path: "/srv" }))).toBe(UNKNOWN);
    expect(restricting(secret, builtin("Glob", { pattern: "/srv/*/key" }))).toBe(UNKNOWN);
  });
});

test("a client is asked for the call's paths and the folders of rules that could match", () => {
  const mandate = mandateOf([
    allow({ arg: "path", within: ["$project/docs"] }),
    deny({ arg: "path", glob: ["~/keys/*.pem"] }),
    { ...allow({ arg: "path", within: ["/other"] }), tool: "other" },
  ]);
  const { paths } = contextNeeds(mandate, mcp({ path: "/a/b/../c", note: "/d" }, CONTEXT));
  expect(paths.sort()).toEqual(["/a", "/a/b", "/a/c", "/srv/app/docs", "/srv/home/keys"]);
  expect(contextNeeds(null, mcp({ path: "/a" }))).toEqual({ paths: [], globs: [] });
});
