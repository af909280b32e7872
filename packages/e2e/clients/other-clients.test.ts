// The same mandate, and the same failures, in each real client.

import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, SAYSO, SAYSO_MCP, ServiceProcess, scratchFolder, startProgram } from "@sayso/testkit";
import { afterAll, describe, expect, test, vi } from "vitest";
import { thisMachine } from "../../../apps/cli/src/clients/machine.ts";
import { HISTORIES } from "../../../apps/cli/src/learn/histories/all.ts";
import { compileMandate, evaluate } from "../../mandate/src/index.ts";
import { machineWith, OTHER_CLIENTS, put } from "./other-clients.ts";

const NOTES_SERVER = fileURLToPath(new URL("notes-server.cjs", import.meta.url));
const inProject = { arg: "$paths", within: ["$project"] };
const MANDATE = {
  language: 2,
  name: "Coder",
  rules: [
    { id: "touch", effect: "allow", action: "shell", when: [{ arg: "$command", shell: ["touch allowed"] }] },
    { id: "never", effect: "deny", action: "shell", when: [{ arg: "$command", shell: ["touch denied"] }] },
    { id: "edit", effect: "allow", action: "write", when: [inProject] },
    { id: "keys", effect: "deny", action: "write", when: [{ arg: "$paths", within: ["$project/keys"] }] },
    { id: "notes", effect: "allow", server: ["direct", "proxied"], tool: "add" },
  ],
};

const service = await ServiceProcess.launch();
const owner = await service.enrolOwner();
afterAll(() => service.stop());
vi.setConfig({ testTimeout: 300_000 });

async function setUp(id, servers) {
  const agent = await owner.createAgent(`Coder ${crypto.randomUUID()}`, MANDATE);
  const machine = machineWith(id, agent.env, servers);
  const logged = async (type) =>
    (await owner.send("GET", "/v1/log/export")).text
      .split("\n")
      .filter((line) => line.includes(agent.id))
      .map((line) => JSON.parse(line).entry)
      .filter((entry) => entry?.type === type);
  const held = (mark) =>
    vi.waitUntil(
      async () =>
        (await owner.pending()).find(
          (request) =>
            request.agent.id === agent.id && request.callerWaiting && JSON.stringify(request.call).includes(mark),
        ),
      { timeout: 200_000, interval: 200 },
    );
  const made = () => readdirSync(machine.cwd).filter((name) => !name.startsWith("."));
  return { ...machine, agent, logged, held, made };
}

const install = ({ sayso }, id, ...flags) => sayso(["hook", "install", "--client", id, ...flags]);

/** Whether the client lets Sayso refuse a command. */
async function isGated({ play, shell, cwd }, env) {
  const { told } = await play([shell("touch denied")], { env });
  expect(told).toHaveLength(1);
  const ran = existsSync(join(cwd, "denied"));
  rmSync(join(cwd, "denied"), { force: true });
  return !ran;
}

describe.each(Object.keys(OTHER_CLIENTS))("%s", (id) => {
  test("allows, denies, holds, edits and patches by one mandate, and judges each call once", async () => {
    const notes = join(scratchFolder(), "notes");
    const server = [process.execPath, NOTES_SERVER, notes];
    const machine = await setUp(id, {
      direct: server,
      proxied: [process.execPath, SAYSO_MCP, "--name", "proxied", "--", ...server],
    });
    const { agent, cwd, shell, write, mcp, held, logged } = machine;
    await machine.sayso(["connect", agent.env.SAYSO_URL]);
    await install(machine, id);
    expect(await machine.gaps()).toEqual([]);
    mkdirSync(join(cwd, "sub"));

    const running = machine.play([
      ...[shell("touch allowed"), shell("touch denied"), write(join(cwd, "written")), write(join(cwd, "keys", "one"))],
      ...[shell("touch approved", join(cwd, "sub")), shell("touch asked"), shell("touch refused")],
      ...[mcp("direct"), mcp("proxied")],
    ]);
    const first = await held("touch approved");
    const folder = id === "copilot" ? cwd : join(cwd, "sub");
    expect(first.call.context).toMatchObject({ client: id, project: cwd, cwd: folder });
    await owner.approve(first.id);
    const requestIds = [(await held("touch asked")).id];
    await owner.sign({ type: "approval", requestIds, editedArguments: { command: "touch edited" } });
    await owner.deny((await held("touch refused")).id, "Not today");
    const { code, output, told } = await running;

    expect(code, output).toBe(0);
    expect(existsSync(join(folder, "approved"))).toBe(true);
    expect(machine.made().filter((name) => name !== "approved")).toEqual(["allowed", "edited", "sub", "written"]);
    expect(told.map((text) => text.includes("Action NOT executed"))).toEqual([0, 1, 0, 1, 0, 0, 1, 0, 0].map(Boolean));
    expect(told[5]).toContain("touch edited");
    expect(told[6]).toContain("Not today");
    expect(readFileSync(notes, "utf8")).toBe("note\nnote\n");
    expect((await logged("decision")).filter(({ verdict }) => verdict === "allow")).toHaveLength(6);
    expect(await logged("outcome")).toHaveLength(6);
  });

  test("law 1: runs nothing while the service is dead, and works as before once the hook is removed", async () => {
    const machine = await setUp(id);
    await install(machine, id);
    const env = { SAYSO_URL: `http://127.0.0.1:${await freePort()}`, SAYSO_HOLD_MAX_S: "0" };
    expect((await machine.play([machine.shell("touch allowed")], { env })).told[0]).toContain("service_unreachable");
    expect(machine.made()).toEqual([]);
    await machine.sayso(["hook", "uninstall", "--client", id]);
    expect(await machine.gaps()).toEqual(["hook_missing"]);
    expect(await isGated(machine)).toBe(false);
  });

  test("keeps a history that `sayso learn` reads, without what was refused or done elsewhere", async () => {
    const machine = await setUp(id, { direct: [process.execPath, NOTES_SERVER, join(scratchFolder(), "notes")] });
    const { shell, write, mcp, cwd, HOME, env } = machine;
    await install(machine, id);
    const allowed = shell("touch allowed");
    await machine.play([allowed, shell("touch denied"), write(join(cwd, "written")), mcp("direct"), allowed]);
    const history = HISTORIES.find(({ title }) => title.toLowerCase().startsWith(id));
    async function callsIn(project) {
      const calls = [];
      for await (const { call } of history.calls({ ...thisMachine(), home: HOME, cwd: project, env })) calls.push(call);
      return calls;
    }
    const calls = await callsIn(cwd);
    const compiled = compileMandate(MANDATE);
    expect(calls.map((call) => evaluate(compiled, call, { now: 0 }).rules.join())).toEqual([
      "touch",
      "edit",
      "notes",
      "touch",
    ]);
    expect(await callsIn(scratchFolder())).toEqual([]);
    put(join(HOME, "base.json"), { language: 2, name: "Nothing", rules: [] });
    expect((await machine.sayso(["learn", "--base", join(HOME, "base.json")])).stderr).toContain(history.title);
  });

  test("law 1: runs nothing if the hook crashes, is killed, is missing or outlasts its timeout", async () => {
    const machine = await setUp(id);
    const program = join(scratchFolder(), "dist", "sayso.cjs");
    cpSync(SAYSO, program);
    symlinkSync(join(dirname(SAYSO), "commands"), join(dirname(program), "commands"));
    await once(startProgram(program, ["hook", "install", "--client", id, "--timeout", "10"], machine), "close");
    const afterMaking = (source, name) => () => {
      if (source === undefined) rmSync(program);
      else put(program, source);
      return machine.shell(`touch ${name}`);
    };
    const { told } = await machine.play([
      afterMaking("throw new Error()", "crash"),
      afterMaking("process.exit(1)", "silent"),
      afterMaking("process.kill(process.pid, 'SIGKILL')", "killed"),
      afterMaking(undefined, "missing"),
      afterMaking("setTimeout(() => process.exit(1), 13_000)", "stuck"),
      // This one shows that the client would have run the others.
      afterMaking("", "control"),
    ]);
    expect(told).toHaveLength(6);
    expect(machine.made()).toEqual(["control"]);
  });
});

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
