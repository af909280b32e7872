import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { install, isGated, owner, setUp } from "./gated-machine.ts";
import { put } from "./other-clients.ts";

describe("what silently switches a hook off is a gap for doctor", () => {
  const edit = (file, change) => put(file, change(readFileSync(file, "utf8")));
  const inHome = (name, change) => (machine) => edit(join(machine.HOME, name), change);
  const inFolder = (name, content) => (machine) => put(join(machine.cwd, name), content);
  const inGemini = (text) => inHome(".gemini/settings.json", (old) => old.replace("{", `{${text},`));

  test.each([
    ["codex", "lost trust", "hook_untrusted", inHome(".codex/config.toml", () => "")],
    ["codex", "a changed hook", "hook_untrusted", inHome(".codex/hooks.json", (old) => old.replace("Asking", "Ask"))],
    [
      "codex",
      "an unknown key",
      "settings_not_loaded",
      inHome(".codex/hooks.json", (old) => old.replace("{", '{"x":1,')),
    ],
    ["codex", "the feature", "hooks_disabled", inHome(".codex/config.toml", (old) => `features.hooks = false\n${old}`)],
    ["gemini", "its switch", "hooks_disabled", inGemini('"hooksConfig": {"enabled": false}')],
    ["gemini", "its list", "hooks_disabled", inGemini('"hooksConfig": {"disabled": ["sayso"]}')],
    ["copilot", "a comment", "settings_not_loaded", inHome(".copilot/hooks/sayso.json", (old) => `// Mine\n${old}`)],
    ["copilot", "Claude Code's switch", "hooks_disabled", inFolder(".claude/settings.json", { disableAllHooks: true })],
    [
      "opencode",
      "a plugin that fails to load",
      "plugin_changed",
      inHome(".config/opencode/plugins/sayso.js", (old) => `${old}}`),
    ],
    ["opencode", "its variable", "hooks_disabled", () => ({ OPENCODE_PURE: "1" })],
  ])("%s: %s", async (id, _name, code, spoil) => {
    const machine = await setUp(id);
    await install(machine, id);
    const env = spoil(machine);
    expect(await isGated(machine, env)).toBe(false);
    expect(await machine.gaps(env)).toEqual([code]);
  });
});

describe("codex", () => {
  test("never takes the folder that the model chose for the project", async () => {
    const machine = await setUp("codex");
    await install(machine, "codex");
    const elsewhere = scratchFolder();
    const patch = `apply_patch <<'END'\n${machine.write("made").input}\nEND`;
    const running = machine.play([machine.shell(patch, elsewhere)]);
    await owner.approve((await machine.held('"Bash"')).id);
    const request = await machine.held('"tool":"apply_patch"');
    expect(request.call.context).toMatchObject({ cwd: elsewhere, project: machine.cwd });
    await owner.deny(request.id);
    await running;
    expect(readdirSync(elsewhere)).toEqual([]);
  });

  test("gates each command in a script, which is how its newer models call tools", async () => {
    const machine = await setUp("codex");
    await install(machine, "codex");
    const script = (cmd) => ({ tool: "exec", input: `await tools.exec_command(${JSON.stringify({ cmd })})` });
    const { told } = await machine.play([script("touch denied"), script("touch allowed")], {
      args: ["-m", "gpt-6-sol"],
    });
    expect(told[0]).toContain("Action NOT executed");
    expect(machine.made()).toEqual(["allowed"]);
  });

  test("types into no running program once doctor's mend is made", async () => {
    const machine = await setUp("codex");
    await install(machine, "codex");
    expect(await machine.findings()).toContainEqual(expect.objectContaining({ code: "typed_input" }));
    const config = join(machine.HOME, ".codex", "config.toml");
    put(config, `${readFileSync(config, "utf8")}\n[features]\nunified_exec_tty = false\n`);
    expect((await machine.findings()).map(({ code }) => code)).toEqual(["hook"]);
    const { told } = await machine.play([{ tool: "exec_command", input: { cmd: "touch allowed", tty: true } }]);
    expect(told[0]).toContain("TTY execution is disabled");
  });

  test("trusts no hook but Sayso's, and keeps the trust of one that a removal moves", async () => {
    const machine = await setUp("codex");
    const [hooks, config] = ["hooks.json", "config.toml"].map((name) => join(machine.HOME, ".codex", name));
    await install(machine, "codex");
    const settings = JSON.parse(readFileSync(hooks, "utf8"));
    settings.hooks.PreToolUse.push(...["one", "two"].map((name) => ({ hooks: [{ type: "command", command: name }] })));
    put(hooks, settings);
    const trust = (at) => `[hooks.state."${hooks}:pre_tool_use:${at}:0"]\ntrusted_hash = "sha256:two"\n`;
    put(config, `# Mine\n${readFileSync(config, "utf8")}\n${trust(2)}`);
    expect((await install(machine, "codex")).stdout).toContain("already installed");
    await machine.sayso(["hook", "uninstall", "--client", "codex"]);
    expect(readFileSync(config, "utf8")).toBe(`# Mine\n\n${trust(1)}`);
  });

  test("is gated by a project's hook once it trusts the folder", async () => {
    const machine = await setUp("codex");
    put(join(machine.HOME, ".codex", "config.toml"), `[projects."${machine.cwd}"]\ntrust_level = "trusted"\n`);
    await install(machine, "codex", "--scope", "project");
    expect(await machine.gaps()).toEqual([]);
    expect(await isGated(machine)).toBe(true);
  });
});

test.each([
  ["alone", undefined],
  ["beside the user's own", "user"],
  ["beside the project's own", "project"],
])("copilot judges a call once through the project's hook for Claude Code, %s", async (_name, scope) => {
  const machine = await setUp("copilot");
  await install(machine, "claude-code", "--scope", "project");
  if (scope) await install(machine, "copilot", "--scope", scope);
  const { shell, write, cwd } = machine;
  const running = machine.play([shell("touch asked"), shell("touch denied"), write(join(cwd, "written"))]);
  const requestIds = [(await machine.held("touch asked")).id];
  await owner.sign({ type: "approval", requestIds, editedArguments: { command: "touch edited" } });
  await running;
  expect(machine.made()).toEqual(["edited", "written"]);
  expect((await machine.logged("decision")).filter(({ verdict }) => verdict === "allow")).toHaveLength(2);
});
