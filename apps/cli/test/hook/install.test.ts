import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runSayso, SAYSO, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { parseJsonConfig } from "../../src/clients/config-file.ts";
import { claudeCodeHook } from "../../src/hook-setup/claude-code/adapter.ts";
import { HOOK_EVENTS, handlerFor } from "../../src/hook-setup/claude-code/handlers.ts";
import { readHookCommand } from "../../src/hook-setup/command-line.ts";

const PROGRAM = ["/usr/bin/node", "/opt/my tools/sayso.cjs"];
const ours = (event) => handlerFor(event, PROGRAM, { timeout: 600 });
const add = (text) => claudeCodeHook.add("settings.json", text, PROGRAM, { timeout: 600 });
const remove = (text) => claudeCodeHook.remove("settings.json", text);
const parse = (text) => parseJsonConfig("settings.json", text);

function machine() {
  const [HOME, cwd] = [scratchFolder(), scratchFolder()];
  const user = join(HOME, ".claude", "settings.json");
  const sayso = (...args) => runSayso(["hook", ...args], { env: { HOME }, cwd });
  const installed = (file = user) => parse(readFileSync(file, "utf8")).hooks;
  return { HOME, cwd, user, sayso, installed };
}

describe.concurrent("sayso hook install", () => {
  test("writes a hook that fails closed, and reports outcomes in the background", async () => {
    const { sayso, installed } = machine();
    expect(await sayso("install")).toMatchObject({ code: 0, stdout: expect.stringContaining("sayso connect") });
    const { PreToolUse, PostToolUse, PostToolUseFailure } = installed();
    expect(PreToolUse).toMatchObject([{ matcher: "*", hooks: [{ timeout: 600, onFailure: "block" }] }]);
    expect([PostToolUse, PostToolUseFailure]).toMatchObject(Array(2).fill([{ hooks: [{ async: true }] }]));
    expect(readHookCommand(PreToolUse[0].hooks[0])).toMatchObject({ keepsFailures: true, keepPrompts: false });
  });

  test("is repeatable, takes new options, and is undone", async () => {
    const { sayso, installed } = machine();
    await sayso("install");
    expect((await sayso("install")).stdout).toContain("already installed");
    await sayso("install", "--keep-prompts", "--timeout", "90");
    expect(installed().PreToolUse.flatMap(({ hooks }) => hooks.map(readHookCommand))).toMatchObject([
      { timeout: 90, keepPrompts: true, keepsFailures: true },
    ]);
    await sayso("uninstall");
    expect(installed()).toBeUndefined();
  });

  test("project scope leaves the user's file alone, holds no key, and a second scope is pointed out", async () => {
    const { HOME, cwd, user, sayso } = machine();
    await runSayso(["hook", "install", "--scope", "project"], { env: { HOME, SAYSO_KEY: "secret-key" }, cwd });
    expect(readFileSync(join(cwd, ".claude", "settings.json"), "utf8")).not.toContain("secret-key");
    expect(existsSync(user)).toBe(false);
    expect((await sayso("install")).stdout).toContain("also in ./.claude/settings.json");
  });

  test("a damaged file is named and left as it is", async () => {
    const { user, sayso } = machine();
    mkdirSync(dirname(user));
    writeFileSync(user, '{"hooks": {');
    expect((await sayso("install")).stderr).toMatch(/settings\.json is not valid JSON.*file_unreadable/);
    expect(readFileSync(user, "utf8")).toBe('{"hooks": {');
  });

  test.for([
    ['{\n  "env": {} // Mine\n}', "a comment at line 2, column 13"],
    ['\uFEFF{\r\n  "env": {},\r\n}', "a trailing comma at line 2, column 12"],
    ['{"cleanupPeriodDays": "30"}', "cleanupPeriodDays: Expected a number"],
  ])("%j, which Claude Code would not load, is refused", async ([text, place]) => {
    const { user, sayso } = machine();
    mkdirSync(dirname(user));
    writeFileSync(user, text);
    expect(await sayso("install")).toMatchObject({ code: 2, stderr: expect.stringContaining(place) });
    expect(readFileSync(user, "utf8")).toBe(text);
  });

  test("--client names the client, and one without a hook is told what to do", async () => {
    const { sayso } = machine();
    expect((await sayso("install", "--client", "Claude Code")).code).toBe(0);
    expect(await sayso("install", "--client", "windsurf")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("sayso wrap"),
    });
  });

  test("the command works from a path with spaces and quotes, and exits 2 once the program is gone", () => {
    const { HOME, cwd, installed } = machine();
    const folder = join(scratchFolder(), "Ada's $tools & more");
    cpSync(SAYSO, join(folder, "sayso.cjs"));
    cpSync(join(dirname(SAYSO), "commands"), join(folder, "commands"), { recursive: true });
    const options = { env: scratchEnvironment({ HOME }), cwd, encoding: "utf8" };
    spawnSync(process.execPath, [join(folder, "sayso.cjs"), "hook", "install"], options);
    const [handler] = installed().PreToolUse[0].hooks;
    const run = () => spawnSync("sh", ["-c", handler.command], { ...options, input: '{"tool_name":"TodoWrite"}' });
    expect(readHookCommand(handler)).toBeDefined();
    expect(run()).toMatchObject({ status: 0, stderr: "" });
    rmSync(folder, { recursive: true });
    expect(run().status).toBe(2);
  });
});

describe("editing settings", () => {
  const theirs = `{
    // My model
    "model": "opus",
    "permissions": { "allow": ["Read",   "Grep"] },
    "hooks": {
        "PreToolUse": [
            /* mine */
            { "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint-hook" }] }
        ]
    }
}
`;

  test.each([
    ["comments", theirs],
    ["a byte order mark and CRLF", `\uFEFF${theirs.replaceAll("\n", "\r\n")}`],
    ["tabs", theirs.replaceAll("    ", "\t")],
    ["no hooks", '{\n  // Mine\n  "env": { "A": "1" } // Also mine\n}\n'],
  ])("a file with %s is the same after install and uninstall", (_name, before) => {
    const after = add(before);
    expect(parse(after).hooks.PreToolUse.at(-1).hooks).toEqual([ours("PreToolUse")]);
    expect(add(after)).toBe(after);
    expect(remove(after)).toBe(before);
  });

  test.each(["", "{}", '{"model": "opus",}', "// Nothing yet\n"])("%j takes the hook", (before) => {
    expect(Object.keys(parse(add(before)).hooks)).toEqual(HOOK_EVENTS);
  });

  test("a hook typed by hand is replaced, and its neighbours stay", () => {
    const lint = { type: "command", command: "lint-hook" };
    const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "sayso hook" }, lint] }] };
    expect(parse(add(JSON.stringify({ hooks }))).hooks.PreToolUse).toEqual([
      { matcher: "Bash", hooks: [lint] },
      { matcher: "*", hooks: [ours("PreToolUse")] },
    ]);
  });

  test.each(['{"hooks": []}', '{"hooks": {"PreToolUse": {}}}'])("%s is refused with its cause", (before) => {
    expect(() => add(before)).toThrow(/has a "hooks/);
  });
});

test.each([
  ["sayso hook", true],
  ["/usr/local/bin/sayso hook --keep-prompts || exit 2", true],
  ['"C:/Program Files/nodejs/node.exe" "C:/x/sayso.cjs" hook', true],
  ['node "$CLAUDE_PROJECT_DIR"/node_modules/sayso/dist/sayso.cjs hook', true],
  ['"$HOME/bin/sayso" hook', true],
  ["SAYSO_HOLD_MAX_S=60 sayso hook", true],
  ["echo sayso hook", false],
  ["sayso hook || true", false],
  ["sayso hook; touch x", false],
  ["sayso hook > /dev/null", false],
  ["sayso hook --help", false],
  ["sayso hook uninstall", false],
  ["$(touch x)/sayso hook", false],
  ["not-sayso hook", false],
  ["sayso doctor", false],
  [`${"a/".repeat(50_000)};`, false],
])("command %# is recognised, or not", (command, expected) => {
  expect(readHookCommand({ type: "command", command }) !== undefined).toBe(expected);
});
