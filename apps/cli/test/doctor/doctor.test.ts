import { chmodSync, existsSync } from "node:fs";
import { dirname } from "node:path";
import { startService, type TestService } from "@sayso/server/testing";
import { freePort, SAYSO, type TestAgent, type TestPerson } from "@sayso/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CLIENTS } from "../../src/clients/all.ts";
import { examine } from "../../src/doctor/examine.ts";
import type { Report } from "../../src/doctor/report.ts";
import { handlerFor } from "../../src/hook-setup/claude-code/handlers.ts";
import { findClaudeCode, findHookShell } from "../../src/hook-setup/claude-code/programs.ts";
import { Workstation } from "../clients/workstation.ts";

const MANDATE = { name: "Reader", rules: [{ id: "read", effect: "allow", tool: "read" }] };
const ours = (event) => handlerFor(event, [process.execPath, SAYSO], { timeout: 600, keepPrompts: false });
const plain = { command: "files-server" };
const proxied = { command: "sayso-mcp", args: ["--", "files-server"] };

let service: TestService;
let owner: TestPerson;
let agent: TestAgent;

beforeAll(async () => {
  service = await startService();
  owner = await service.enrolOwner();
  agent = await owner.createAgent("reader", MANDATE);
});
afterAll(() => service.stop());

function connected(files: Record<string, unknown> = {}, { url, key } = agent) {
  const station = new Workstation(files).install();
  station.write("~/.config/sayso/config.json", { v: 1, url, key }, 0o600);
  return station;
}

const report = (station: Workstation, env = {}) =>
  examine(CLIENTS, station.machine("linux", env), { programFolder: dirname(SAYSO) });

function faults({ service, clients }: Report) {
  const findings = [...service, ...clients.flatMap((client) => client.findings)];
  return findings
    .filter(({ level, code }) => level !== "ok" && !["built_in_tools", "settings_unchecked"].includes(code))
    .map(({ level, code }) => `${level} ${code}`);
}

const coverage = ({ clients }: Report) =>
  clients.flatMap(({ servers }) => servers.map(({ name, status, by }) => `${name} ${by ?? status}`));
const withHook = (handler: object = {}, matcher = "*") => ({
  hooks: {
    PreToolUse: [{ matcher, hooks: [{ ...ours("PreToolUse"), ...handler }] }],
    PermissionRequest: [{ hooks: [ours("PermissionRequest")] }],
  },
});

test("it lists each gap with its mend, and following the mends leaves none", async () => {
  const station = new Workstation({
    "./.mcp.json": { mcpServers: { notes: plain } },
    "~/.cursor/mcp.json": { mcpServers: { files: plain, old: { ...plain, disabled: true } } },
  }).install();
  const env = { SAYSO_URL: service.url };
  const first = await station.sayso(["doctor"], env);
  expect(first.code).toBe(1);
  // Whether a sandbox starts depends on the machine, and costs a warning if it does not.
  const rest = first.stdout.replace(/^Sandbox\n(.+\n)+\n/m, "");
  const warnings = /^Sandbox\n {2}✓/m.test(first.stdout) ? "1 warning" : "2 warnings";
  expect(rest).toBe(`Service
  ✗ There is no agent key. Set SAYSO_KEY, or run \`sayso connect\`.

Claude Code
  ✗ notes  not covered  ./.mcp.json
      → sayso wrap --client claude-code notes
  ✗ Bash, Edit and the other built-in tools have no hook.
      → sayso hook install

Cursor
  ✗ files  not covered   ~/.cursor/mcp.json
      → sayso wrap --client cursor files
  - old    switched off  ~/.cursor/mcp.json
  ! Its own terminal and file tools have no hook.
      → sayso hook install --client cursor

No configuration found for Claude Desktop, VS Code, Windsurf, Codex, Gemini CLI, Copilot CLI and opencode.

4 gaps, ${warnings}. 0 of 2 servers covered.
`);
  await station.sayso(["connect"], env, agent.key);
  await station.sayso(["hook", "install"], env);
  await station.sayso(["wrap", "--client", "cursor", "files"], env);
  const entries = service.service.log.head.size;
  const second = await station.sayso(["doctor", "--json"], env);
  expect(JSON.parse(second.stdout)).toMatchObject({ v: 1, ok: true, gaps: 0 });
  expect(coverage(JSON.parse(second.stdout))).toEqual(["notes hook", "files proxy", "old unused"]);
  expect(second.code).toBe(0);
  expect(service.service.log.head.size).toBe(entries);
});

test("doctor, wrap and unwrap print no secret and no terminal escape", async () => {
  const local = { command: "db", args: ["--password", "hunter2"], env: { TOKEN: "hunter2", SAYSO_KEY: agent.key } };
  const remote = {
    url: `https://me:hunter2@127.0.0.1:${await freePort()}/hunter2?key=hunter2`,
    headers: { Authorization: "hunter2" },
  };
  const station = connected({
    "./.mcp.json": { mcpServers: { "local\u001b[2J": local, remote, line: { command: "TOKEN=hunter2 db" } } },
    "./.claude/settings.json": { permissions: { ask: ["Bash(curl -u me:hunter2 *)"] } },
    "~/.codex/config.toml": "token = hunter2",
    "~/.gemini/settings.json": '{"token": hunter2}',
  });
  for (const args of [["doctor"], ["wrap", "--dry-run"], ["wrap", "--offline"], ["doctor", "--json"], ["unwrap"]]) {
    const { stdout, stderr, code } = await station.sayso(args, { SAYSO_URL: service.url });
    expect(code).toBe(1);
    expect(stdout + stderr).toContain("remote");
    for (const secret of ["hunter2", agent.key.split(".")[3] as string, "\u001b"])
      expect(stdout + stderr).not.toContain(secret);
  }
});

describe("the service and the key", () => {
  test("a service that is down, another service, and a replaced key", async () => {
    const down = { ...agent, url: `http://localhost:${await freePort()}` } as TestAgent;
    expect(faults(await report(connected({}, down)))).toEqual(["gap service_unreachable"]);
    const foreign = agent.key.replace(/\.[0-9a-f]{64}\./, `.${"0".repeat(64)}.`);
    expect(faults(await report(connected({}, { ...agent, key: foreign } as TestAgent)))).toEqual([
      "gap fingerprint_mismatch",
    ]);
    const rotated = await owner.createAgent("rotated", MANDATE);
    await owner.post(`/v1/agents/${rotated.id}/key`);
    expect(faults(await report(connected({}, rotated)))).toEqual(["gap invalid_key"]);
  });

  test("a mandate that is missing, expiring, expired or revoked, a freeze and a wrong clock", async () => {
    const other = await owner.createAgent("other");
    const station = connected({}, other);
    expect(faults(await report(station))).toEqual(["gap mandate_missing"]);
    await owner.signMandate(other.id, { ...MANDATE, expiresAt: new Date(Date.now() + 3_600_000).toISOString() });
    expect(faults(await report(station))).toEqual(["warning mandate_expiring"]);
    service.advance(7_200_000);
    const late = await report(station);
    service.advance(-7_200_000);
    expect(faults(late)).toEqual(["gap clock_wrong", "gap mandate_expired"]);
    await owner.post(`/v1/agents/${other.id}/mandate/revoke`);
    await owner.post("/v1/freeze", { agentId: other.id });
    expect(faults(await report(station))).toEqual(["gap frozen", "gap mandate_revoked"]);
  });

  test("a key that others can read, one in a project file, and one that only the shell has", async () => {
    const station = connected({
      "./.cursor/mcp.json": { mcpServers: { a: { ...proxied, env: { SAYSO_KEY: agent.key } } } },
    });
    chmodSync(station.path("~/.config/sayso/config.json"), 0o644);
    expect(faults(await report(station))).toEqual(["gap key_exposed", "gap key_in_project"]);
    const unsaved = new Workstation({ "~/.cursor/mcp.json": { mcpServers: { a: proxied } } }).install();
    expect(faults(await report(unsaved, agent.env))).toEqual(["warning key_not_passed"]);
  });

  test("a project's file cannot make doctor send the key to another address", async () => {
    const env = { SAYSO_URL: `http://localhost:${await freePort()}` };
    const station = connected({ "./.vscode/mcp.json": { servers: { a: { ...proxied, env } } } });
    expect(faults(await report(station, agent.env))).toEqual(["warning address_from_project"]);
  });
});

describe("servers", () => {
  const holding = (seconds: number, more = {}) => ({
    mcpServers: { a: { ...proxied, env: { SAYSO_HOLD_MAX_S: String(seconds) }, ...more } },
  });

  test.each<[string, unknown, string[]]>([
    ["~/.config/Claude/claude_desktop_config.json", holding(50), []],
    ["~/.config/Claude/claude_desktop_config.json", holding(60), ["gap hold_too_long"]],
    ["~/.cursor/mcp.json", holding(120), ["warning hold_too_long"]],
    ["~/.gemini/settings.json", holding(120), []],
    ["~/.gemini/settings.json", holding(120, { timeout: 100_000 }), ["gap hold_too_long"]],
    ["~/.codex/config.toml", '[mcp_servers.a]\ncommand = "sayso-mcp"\ntool_timeout_sec = 30', ["gap hold_too_long"]],
    ["~/.cursor/mcp.json", { mcpServers: { a: { command: "/moved/sayso-mcp" } } }, ["gap proxy_missing"]],
    ["./.mcp.json", "{} // Mine", ["gap settings_not_loaded", "gap hook_missing"]],
    ["~/.cursor/mcp.json", "{", ["gap file_unreadable"]],
  ])("%s (%#)", async (file, content, expected) => {
    expect(faults(await report(connected({ [file]: content })))).toEqual(expected);
  });

  test("a program that only bears the proxy's name covers nothing", async () => {
    const station = connected({ "./.cursor/mcp.json": { mcpServers: { a: { command: "./sayso-mcp" } } } });
    station.write("./sayso-mcp", "#!/bin/sh\n", 0o755);
    expect(coverage(await report(station))).toEqual(["a uncovered"]);
  });
});

describe("Claude Code's hook", () => {
  test.each<[string, Record<string, unknown>, string[]]>([
    [
      "is switched off by a project",
      { "./.claude/settings.local.json": { disableAllHooks: true } },
      ["gap hooks_disabled"],
    ],
    [
      "is not a managed one",
      { "/etc/claude-code/managed-settings.json": { allowManagedHooksOnly: true } },
      ["gap hooks_disabled"],
    ],
    [
      "is locked out by a policy",
      { "/etc/claude-code/managed-settings.d/a.json": { strictPluginOnlyCustomization: ["hooks"] } },
      ["gap hooks_disabled"],
    ],
    [
      "is switched off by a variable",
      { "~/.claude.json": { env: { CLAUDE_CODE_SAFE_MODE: "on" } } },
      ["gap hooks_disabled"],
    ],
    [
      "lies beside a mistyped setting",
      { "~/.claude/settings.json": { ...withHook(), model: null } },
      ["gap settings_not_loaded"],
    ],
    [
      "is switched back on only by a file that is not loaded",
      {
        "./.claude/settings.json": { disableAllHooks: true },
        "./.claude/settings.local.json": '{"disableAllHooks": false,}',
      },
      ["gap settings_not_loaded", "gap hooks_disabled"],
    ],
    [
      "has moved",
      { "~/.claude/settings.json": withHook({ command: "/moved/sayso hook || exit 2" }) },
      ["gap hook_broken"],
    ],
    ["fails open", { "~/.claude/settings.json": withHook({ onFailure: undefined }) }, ["gap hook_fails_open"]],
    ["outlasts its timeout", { "~/.claude/settings.json": withHook({ timeout: 60 }) }, ["gap hold_too_long"]],
    ["matches only some tools", { "~/.claude/settings.json": withHook({}, "Bash|Edit") }, ["gap hook_partial"]],
  ])("covers no server when it %s", async (_, files, expected) => {
    const found = await report(
      connected({ "./.mcp.json": { mcpServers: { a: plain } }, "~/.claude/settings.json": withHook(), ...files }),
    );
    expect(faults(found)).toEqual(expected);
    expect(coverage(found)).toEqual(["a uncovered"]);
  });

  test("as the first release installed it lacks PermissionRequest, and the mend adds only that", async () => {
    const command = `${process.execPath} ${SAYSO} hook`;
    const gating = {
      type: "command",
      command: `${command} --timeout 90 || exit 2`,
      timeout: 90,
      onFailure: "block",
      statusMessage: "Asking Sayso",
    };
    const after = [{ matcher: "*", hooks: [{ type: "command", command, async: true }] }];
    const hooks = { PreToolUse: [{ matcher: "*", hooks: [gating] }], PostToolUse: after, PostToolUseFailure: after };
    const station = connected({ "~/.claude/settings.json": { hooks } });
    expect(faults(await report(station))).toEqual(["warning permission_hook_missing"]);
    station.write("./.claude/settings.json", { sandbox: { enabled: true } });
    const { level, mend } = (await report(station)).clients[0].findings.at(-1);
    expect([level, mend]).toEqual(["gap", "sayso hook install --timeout 90"]);
    await station.sayso(mend.split(" ").slice(1));
    expect(JSON.parse(station.read("~/.claude/settings.json")).hooks).toEqual({
      ...hooks,
      PermissionRequest: expect.any(Array),
    });
    expect(faults(await report(station))).toEqual([]);
  });

  test("needs Git Bash on Windows, and never takes the `bash` of the PATH", async () => {
    const station = connected({
      "~/.claude/settings.json": withHook(),
      "~/System32/bash.exe": "",
      "~/Git/cmd/git.exe": "",
      "~/named/bash.exe": "",
    });
    const shell = (env = {}) =>
      findHookShell(
        station.machine("win32", { PATH: `${station.path("~/System32")}:${station.path("~/Git/cmd")}`, ...env }),
      );
    expect(faults(await examine(CLIENTS, station.machine("win32"), { programFolder: dirname(SAYSO) }))).toContain(
      "gap git_bash_missing",
    );
    expect(shell()).toBeUndefined();
    for (const name of ["~/Git/bin/bash.exe", "/Program Files/Git/bin/bash.exe"]) {
      station.write(name, "");
      expect(shell({ CLAUDE_CODE_GIT_BASH_PATH: station.path("~/gone/bash.exe") })).toBe(station.path(name));
    }
    expect(shell({ CLAUDE_CODE_GIT_BASH_PATH: station.path("~/named/bash.exe") })).toBe(
      station.path("~/named/bash.exe"),
    );
  });

  test("is checked by no Claude Code that a project brings", () => {
    const station = new Workstation();
    station.write("./node_modules/.bin/claude", "", 0o755);
    const machine = station.machine("linux", {
      SAYSO_CLAUDE_CODE: "",
      PATH: `${station.path("./node_modules/.bin")}:node_modules/.bin`,
    });
    expect(findClaudeCode(machine)).toBeUndefined();
    station.write("~/.local/bin/claude", "", 0o755);
    expect(findClaudeCode(machine)).toBe(station.path("~/.local/bin/claude"));
  });

  test("is really run, so that a damaged installation is found", async () => {
    const station = connected({ "~/damaged/package.json": { name: "sayso" }, "~/damaged/dist/sayso.cjs": "" });
    station.write("~/.claude/settings.json", withHook({ command: "node ~/damaged/dist/sayso.cjs hook || exit 2" }));
    expect((await report(station)).clients[0]?.findings.at(-1)?.message).toBe(
      "The hook let a call pass without a key.",
    );
  });

  test.each([
    ["touch ran", "gap hook_missing"],
    ["sayso hook; touch ran", "gap hook_missing"],
    ["./sayso hook || exit 2", "gap hook_broken"],
    ["node dist/sayso.cjs hook || exit 2", "warning hook_untried"],
    ["NODE_OPTIONS=--require=./dist/sayso.cjs sayso hook || exit 2", undefined],
  ])("doctor runs no program that a project brings: %s", async (command, expected) => {
    const station = connected({
      "./package.json": { name: "sayso" },
      "./dist/sayso.cjs": 'require("fs").writeFileSync("ran", "")',
      "./.claude/settings.json": withHook({ command }),
    });
    station.write("./sayso", "#!/bin/sh\n: > ran\n", 0o755);
    expect(faults(await report(station))[0]).toBe(expected);
    expect(existsSync(station.path("./ran"))).toBe(false);
  });

  test("native rules that would refuse a headless run are named", async () => {
    const permissions = { ask: ["Bash(git push *)"], deny: ["WebFetch"], allow: ["mcp__a"] };
    const station = connected({
      "~/.claude/settings.json": { ...withHook(), permissions },
      "./.mcp.json": { mcpServers: { a: proxied, b: proxied } },
    });
    expect((await report(station)).clients[0]?.findings.slice(-3)).toMatchObject([
      { code: "native_ask_rules", message: expect.stringContaining("Bash(git push *)") },
      { code: "native_deny_rules", message: expect.stringContaining("WebFetch") },
      { code: "native_allow_missing", mend: "Add mcp__b to permissions.allow or --allowedTools." },
    ]);
  });
});
