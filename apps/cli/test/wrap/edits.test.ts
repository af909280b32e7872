import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { SAYSO_MCP } from "@sayso/testkit";
import fc from "fast-check";
import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { CLIENTS } from "../../src/clients/all.ts";
import { loginFile } from "../../src/login/saved-login.ts";
import { unwrapServer } from "../../src/unwrap/unwrap-server.ts";
import { planEdits } from "../../src/wrap/plan.ts";
import type { Planner } from "../../src/wrap/step.ts";
import { wrapWith } from "../../src/wrap/wrap-server.ts";
import { Workstation } from "../clients/workstation.ts";

const wrapServer = wrapWith(dirname(SAYSO_MCP));
const URL = "https://mcp.example.com/mcp";

function apply(planner: Planner, station: Workstation) {
  const plan = planEdits(planner, CLIENTS, station.machine(), []);
  expect(plan.unreadable).toEqual([]);
  for (const { file, after } of plan.changes) writeFileSync(file, after);
  return plan;
}

function entries(station: Workstation) {
  return CLIENTS.flatMap((client) => client.read(station.machine()).servers).map(({ entry }) =>
    JSON.parse(JSON.stringify(entry)),
  );
}

/** Wraps twice and unwraps, and gives what lay between. */
function roundTrip(file: string, content: unknown, station = new Workstation().install()) {
  station.write(file, content);
  const [original, before] = [station.read(file), entries(station)];
  expect(apply(wrapServer, station).edits).toHaveLength(before.length);
  const wrapped = { text: station.read(file), entries: entries(station) };
  expect(apply(wrapServer, station).changes).toEqual([]);
  apply(unwrapServer, station);
  expect(entries(station)).toEqual(before);
  return { ...wrapped, isRestoredExactly: station.read(file) === original };
}

test("JSON keeps its comments, byte order mark, tabs and line endings, and unwrap restores every byte", () => {
  const lines = (command: string, added: string[]) =>
    [
      "\uFEFF// mine",
      "{",
      '\t"mcpServers": {',
      '\t\t"files": {',
      `\t\t\t"command": "${command}", // runs it`,
      '\t\t\t"args": [',
      ...added.map((word) => `\t\t\t\t"${word}",`),
      '\t\t\t\t"-y", // quietly',
      '\t\t\t\t"files",',
      "\t\t\t],",
      "\t\t},",
      "\t},",
      '\t"big": 12345678901234567890.0',
      "}",
    ].join("\r\n");
  const result = roundTrip("./.cursor/mcp.json", lines("npx", []));
  expect(result.text).toBe(lines("sayso-mcp", ["--name", "files", "--", "npx"]));
  expect(result.isRestoredExactly).toBe(true);
});

test.each([
  [
    "a table",
    '\uFEFF# mine\r\n[mcp_servers.files] # one\r\ncommand = "npx" # two\r\nargs = [\r\n  "-y", # three\r\n]\r\n[mcp_servers.files.env]\r\nA = "b"\r\n',
  ],
  ["a table without args", '[mcp_servers."files"]\n  command = "npx"\n\n[other]\ncommand = "x"'],
  ["an inline table", '[mcp_servers]\nfiles = { command = "npx", env = { A = "b" } }\n'],
  ["dotted keys", 'mcp_servers.files.command = "npx"\nmcp_servers.files.cwd = "/tmp"\n'],
])("TOML with %s is restored to the byte", (_, text) => {
  const result = roundTrip("./.codex/config.toml", text);
  expect(result.entries[0].command).toBe("sayso-mcp");
  expect(result.entries[0].args.slice(0, 4)).toEqual(["--name", "files", "--", "npx"]);
  expect(result.isRestoredExactly).toBe(true);
});

test("a remote server's header values go to env, never to the command line", () => {
  const api = { type: "http", url: URL, headers: { Authorization: `Bearer \${TOKEN}`, "X-Team": "a" } };
  const result = roundTrip("./.mcp.json", { mcpServers: { api } });
  expect(result.entries[0]).toEqual({
    type: "stdio",
    command: "sayso-mcp",
    args: [
      "--name",
      "api",
      "--url",
      URL,
      "--header-env",
      "Authorization=SAYSO_HEADER_1",
      "--header-env",
      "X-Team=SAYSO_HEADER_2",
    ],
    env: { SAYSO_HEADER_1: `Bearer \${TOKEN}`, SAYSO_HEADER_2: "a" },
  });
  expect(result.isRestoredExactly).toBe(true);
});

test.each([
  ["~/.cursor/mcp.json", { url: URL }],
  ["~/.cursor/mcp.json", { url: URL, headers: {} }],
  ["~/.cursor/mcp.json", { type: "streamable-http", url: URL }],
  ["~/.gemini/settings.json", { httpUrl: URL, headers: { A: "b" }, timeout: 90_000 }],
  ["~/.gemini/settings.json", { headers: { A: "b" }, url: URL }],
  ["~/.codeium/windsurf/mcp_config.json", { serverUrl: URL }],
  ["~/.codeium/windsurf/mcp_config.json", { url: URL }],
  ["~/.claude.json", { type: "sse", url: URL, headers: { A: "b" } }],
  ["~/.claude.json", { command: "x", args: [], env: {} }],
  ["~/.claude.json", { command: "x", args: ["--", "--name=y", "--url", "sayso-mcp"] }],
])("%s gets %j back as it was spelled", (file, api) => {
  expect(roundTrip(file, { mcpServers: { api } }).isRestoredExactly).toBe(true);
});

test.each([
  ["~/.claude.json", { mcpServers: { api: { type: "sse", url: URL, oauth: { clientId: "c" }, headers: { A: "b" } } } }],
  ["~/.cursor/mcp.json", { mcpServers: { api: { url: URL, auth: { CLIENT_ID: "c" } } } }],
  [
    "~/.codex/config.toml",
    `[mcp_servers.api]\nurl = "${URL}"\nscopes = ["a"]\n[mcp_servers.api.oauth]\nclient_id = "c"\n`,
  ],
])("after a login, %s loses its own sign-in until it is unwrapped", (file, content) => {
  const station = new Workstation().install();
  station.write(loginFile(new globalThis.URL(URL), station.env).replace(station.home, "~"), "{}");
  const [wrapped] = roundTrip(file, content, station).entries;
  expect(
    Object.keys(wrapped)
      .filter((key) => key !== "type")
      .sort(),
  ).toEqual(["args", "command", "env"]);
});

test("Codex is told to pass on the variables of the company's network", () => {
  const station = new Workstation().install();
  Object.assign(station.env, { HTTPS_PROXY: "proxy.test:1", NODE_EXTRA_CA_CERTS: "/ca.pem" });
  const { entries } = roundTrip("~/.codex/config.toml", `[mcp_servers.api]\nurl = "${URL}"\n`, station);
  expect(entries[0].env_vars).toEqual(["HTTPS_PROXY", "NODE_EXTRA_CA_CERTS"]);
});

test("Codex's headers from the environment are passed on", () => {
  const text = `[mcp_servers.api]\nurl = "${URL}"\nbearer_token_env_var = "TOKEN"\n[mcp_servers.api.http_headers]\nA = "b"\n[mcp_servers.api.env_http_headers]\nC = "D"\n`;
  expect(roundTrip("./.codex/config.toml", text).entries[0]).toEqual({
    command: "sayso-mcp",
    args: [
      "--name",
      "api",
      "--url",
      URL,
      "--header-env",
      "A=SAYSO_HEADER_1",
      "--header-env",
      "C=D",
      "--bearer-env",
      "TOKEN",
    ],
    env_vars: ["D", "TOKEN"],
    env: { SAYSO_HEADER_1: "b" },
  });
});

test("unwrap undoes wrap for any names, arguments and layout", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a-=#,/*\"\\'{}[]. \né\x7f") });
  const name = text.filter((word) => word.trim() !== "" && !word.startsWith("-"));
  const table = fc.dictionary(fc.constantFrom("A", "X-Key", "a.b"), text, { noNullPrototype: true });
  const server = fc.oneof(
    fc.record(
      { command: fc.constantFrom("npx", "C:\\a b\\x.exe"), args: fc.array(text), env: table },
      { requiredKeys: ["command"] },
    ),
    fc.record({ url: fc.constant(URL), headers: table }, { requiredKeys: ["url"] }),
  );
  const [json, toml] = [new Workstation(), new Workstation()];
  fc.assert(
    fc.property(
      fc.dictionary(name, server, { minKeys: 1, maxKeys: 3 }),
      fc.constantFrom("", "  ", "\t"),
      (servers, indent) => {
        expect(
          roundTrip("~/.cursor/mcp.json", JSON.stringify({ mcpServers: servers }, null, indent), json)
            .isRestoredExactly,
        ).toBe(true);
        roundTrip(
          "~/.codex/config.toml",
          stringify({ mcp_servers: servers }).replace(/\bheaders\b/g, "http_headers"),
          toml,
        );
      },
    ),
    { numRuns: 60 },
  );
});

test("of two entries with one name, the one that the client uses is wrapped", () => {
  const result = roundTrip("./.mcp.json", '{"mcpServers": {"a": {"command": "old"}, "a": {"command": "new"}}}');
  expect(result.entries[0].args).toEqual(["--name", "a", "--", "new"]);
});

test("a file that two clients read is wrapped once", () => {
  const station = new Workstation({
    "./.mcp.json": { mcpServers: { a: { command: "x" } } },
    "~/.config/Code/User/settings.json": {},
  });
  expect(apply(wrapServer, station).edits).toHaveLength(1);
});

test("a proxy that has moved is pointed at this one", () => {
  const a = { command: "/old/node", args: ["/old/dist/sayso-mcp.cjs", "--name", "a", "--", "x"] };
  const station = new Workstation({ "~/.cursor/mcp.json": { mcpServers: { a } } });
  apply(wrapServer, station);
  expect(entries(station)).toEqual([{ command: process.execPath, args: [SAYSO_MCP, "--name", "a", "--", "x"] }]);
});

test("unwrap never hands an agent key to the server", () => {
  const a = { command: "sayso-mcp", args: ["--", "x"], env: { SAYSO_KEY: "secret", OWN: "1" } };
  const station = new Workstation({ "~/.cursor/mcp.json": { mcpServers: { a } } });
  apply(unwrapServer, station);
  expect(entries(station)).toEqual([{ command: "x", env: { OWN: "1" } }]);
});

test.each([
  ["a", { type: "ws", url: URL }, "speaks neither"],
  ["a", { url: URL, headersHelper: "token.sh" }, "fetches credentials"],
  [
    "a",
    { url: `${URL}?key=k`, oauth: { clientId: "c", callbackPort: 81 } },
    `\`sayso-mcp login ${URL} --client-id c --callback-port 81\``,
  ],
  ["a", { url: URL, auth: { CLIENT_ID: "c;d", scopes: ["a", "b"] } }, "--client-id 'c;d' --scope 'a b'`"],
  ["a", { url: URL, command: "x" }, "both a command and an address"],
  ["a", { command: "npx -y files" }, "whole command line"],
  ["a", { command: "x", args: "-y" }, "must be a list"],
  ["a", null, "neither a command nor an address"],
  ["builtin", { command: "x" }, "reserved"],
])("%s %j is left alone, with the reason", (name, entry, why) => {
  const plan = apply(wrapServer, new Workstation({ "~/.cursor/mcp.json": { mcpServers: { [name]: entry } } }));
  expect(plan.changes).toEqual([]);
  expect(plan.refusals[0]?.why).toContain(why);
});
