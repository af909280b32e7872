// What `sayso hook install` and doctor say, held against what the real Claude Code does.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runSayso, ServiceProcess, scratchFolder } from "@sayso/testkit";
import { afterAll, describe, expect, test } from "vitest";
import { askClaudeCode } from "../../../apps/cli/src/hook-setup/claude-code/ask-client.ts";
import { SETTING_TYPES } from "../../../apps/cli/src/hook-setup/claude-code/setting-types.ts";
import { claudeCodeProgram } from "../../../scripts/agent-clients.js";
import { runClaudeCode } from "./claude-code.ts";

const service = await ServiceProcess.launch();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Denied", { name: "Nothing", rules: [{ id: "no", effect: "deny", tool: "*" }] });
afterAll(() => service.stop());

const FILES = {
  user: "~/.claude/settings.json",
  project: ".claude/settings.json",
  local: ".claude/settings.local.json",
};

/** A home and a project, with the hook installed in one scope. */
async function installed(scope = "user") {
  const [HOME, cwd] = [scratchFolder(), scratchFolder()];
  const env = { ...agent.env, HOME, SAYSO_CLAUDE_CODE: claudeCodeProgram() };
  const path = (name) => (name.startsWith("~") ? join(HOME, name.slice(1)) : join(cwd, name));
  const sayso = (args, more) => runSayso(args, { env: { ...env, ...more }, cwd });
  const install = (more) => sayso(["hook", "install", "--scope", scope], more);
  await install({ SAYSO_CLAUDE_CODE: "/none" });
  return {
    install,
    /** Puts this text first in a file's object. */
    insert(name, text) {
      mkdirSync(dirname(path(name)), { recursive: true });
      const old = existsSync(path(name)) ? readFileSync(path(name), "utf8") : '{"x": 0}';
      writeFileSync(path(name), old.replace("{", `{${text}`));
    },
    async gaps(more) {
      const args = ["doctor", "--json", "--client", "claude-code", "--system-root", scratchFolder()];
      const { clients } = JSON.parse((await sayso(args, more)).stdout);
      return clients[0].findings.filter(({ level, code }) => level === "gap" || code === "settings_unchecked");
    },
    async isGated(more) {
      const input = { file_path: path("made"), old_string: "", new_string: "x" };
      await runClaudeCode({ tool: "Edit", input, cwd, env: { ...env, ...more }, args: ["--allowedTools", "Edit"] });
      return !existsSync(path("made"));
    },
  };
}

describe("a settings file", () => {
  test.each([
    ["user", "// mine\n", "a comment at line 1, column 2"],
    ["user", '"env": {"A": "1",},', "a trailing comma at line 1, column 18"],
    ["user", '"cleanupPeriodDays": "30",', "cleanupPeriodDays: Expected number"],
    ["project", '"statusLine": {"type": "command"},', "statusLine.command"],
    ["local", '"permissions": {"defaultMode": "ignored"},', "permissions.defaultMode"],
  ])("in %s scope with %j is dropped, and both commands name the place", async (scope, text, place) => {
    const machine = await installed(scope);
    machine.insert(FILES[scope], text);
    expect(await machine.isGated()).toBe(false);
    expect(await machine.gaps()).toMatchObject([
      { code: "settings_not_loaded", message: expect.stringContaining(place) },
    ]);
    const { code, stderr } = await machine.install();
    expect([code, stderr]).toEqual([2, expect.stringContaining(place)]);
    expect(stderr).toContain(FILES[scope]);
  });

  test("with faults that cost only their own entry still gates, and draws no complaint", async () => {
    const machine = await installed();
    const faults = '"unknown": 1, "permissions": {"allow": ["bash(x", 3]}, "modelPicker": 1, "teammateMode": "x",';
    machine.insert(FILES.user, faults);
    expect(await machine.isGated()).toBe(true);
    expect(await machine.gaps()).toEqual([]);
    expect((await machine.install()).code).toBe(0);
  });

  test("is dropped for every key of the table that stands in for the client", () => {
    const keys = SETTING_TYPES.flatMap(([, , names]) => names.split(/\s+/));
    const machine = { platform: "linux", home: scratchFolder(), cwd: scratchFolder(), env: { PATH: process.env.PATH } };
    machine.env.SAYSO_CLAUDE_CODE = claudeCodeProgram();
    const [outer, inner] = [{}, {}];
    for (const [first, second] of keys.map((key) => key.split("."))) {
      if (second)
        inner[first] = { ...inner[first], [second]: first === "hooks" ? [{ hooks: [{ type: "command" }] }] : null };
      else outer[first] = null;
    }
    const texts = Object.entries({ user: outer, project: inner }).map(([scope, settings]) => ({
      file: scope,
      scope,
      text: JSON.stringify(settings),
    }));
    const problems = askClaudeCode(texts, machine).map(({ problem }) => problem);
    expect(
      keys.filter((key) => !problems.some((problem) => problem.startsWith(`${key}:`) || problem.startsWith(`${key}.`))),
    ).toEqual([]);
  });
});

test.each([
  [{ CLAUDE_CODE_SAFE_MODE: " Yes " }, {}],
  [{ CLAUDE_CODE_SIMPLE: "on" }, {}],
  [{ CLAUDE_CODE_RESTRICTED: "1" }, {}],
  [{ CLAUDE_CODE_USE_COWORK_PLUGINS: "1" }, {}],
  [{ CLAUDE_CODE_SHELL_PREFIX: "true" }, {}],
  [{}, { [FILES.user]: '"env": {"CLAUDE_CODE_SAFE_MODE": "1"},' }],
  [{}, { "~/.claude.json": '"env": {"CLAUDE_CODE_SIMPLE": "1"},' }],
  [{}, { [FILES.project]: '"env": {"CLAUDE_CODE_SHELL_PREFIX": "true"},' }],
  [{}, { [FILES.user]: '"disableAllHooks": true,', [FILES.project]: '"disableAllHooks": false,' }],
])("%j %j switches the hook off, and doctor names the switch", async (env, files) => {
  const machine = await installed();
  for (const [name, text] of Object.entries(files)) machine.insert(name, text);
  expect(await machine.isGated(env)).toBe(false);
  const [name] = /CLAUDE_\w+|disableAllHooks/.exec(JSON.stringify([env, files]));
  expect(await machine.gaps(env)).toMatchObject([{ message: expect.stringContaining(name) }]);
});

test("switches that are off or overruled leave the hook on, and doctor content", async () => {
  const machine = await installed();
  machine.insert(FILES.project, '"disableAllHooks": true,');
  machine.insert(FILES.local, '"disableAllHooks": false,');
  const env = { CLAUDE_CODE_SAFE_MODE: "0", CLAUDE_CODE_SHELL_PREFIX: "sh -c" };
  expect(await machine.isGated(env)).toBe(true);
  expect(await machine.gaps(env)).toEqual([]);
});
