// The events and files of each client. packages/e2e/clients holds them against the real programs.
import { existsSync } from "node:fs";
import { TEMPLATES } from "@sayso/mandate/templates";
import { startService } from "@sayso/server/testing";
import { afterAll, describe, expect, test } from "vitest";
import { Workstation } from "../clients/workstation.ts";
import { MANDATE, waitingRequest } from "../gate/support.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Coder", TEMPLATES.find(({ id }) => id === "coding-agent").build({}));
afterAll(() => service.stop());

const station = new Workstation({ "./src/a.js": "", "~/.ssh/id_rsa": "" });
const { project: cwd, home } = station;

async function hook(client, event, { on = station, env = {} } = {}) {
  const variables = { ...agent.env, SAYSO_HOLD_MAX_S: "0", CLAUDE_PROJECT_DIR: on.project, ...env };
  const { code, stdout } = await on.sayso(
    ["hook", ...(client ? ["--client", client] : [])],
    variables,
    JSON.stringify(event),
  );
  const verdict = !stdout.includes("NOT executed") ? "allow" : stdout.includes("/requests/") ? "hold" : "deny";
  return { code, verdict, answer: stdout.trim() ? JSON.parse(stdout) : undefined };
}

const named = (hook_event_name, more) => (tool_name, tool_input) => ({
  hook_event_name,
  cwd,
  tool_name,
  tool_input,
  ...more,
});
const patch = (...headers) =>
  ["*** Begin Patch", ...headers.map((header) => `*** ${header}`), "*** End Patch"].join("\n");
const [claude, gemini, opencode] = ["PreToolUse", "BeforeTool", "tool.execute.before"].map((name) => named(name));
const cursor = named("preToolUse", { cwd: "", workspace_roots: [cwd] });
const copilot = (toolName, toolArgs) => ({ cwd, toolName, toolArgs });

const SPELLINGS = {
  shell: (command) => [
    ["claude-code", claude("Bash", { command })],
    ["codex", claude("Bash", { command })],
    ["gemini", gemini("run_shell_command", { command })],
    ["copilot", copilot("bash", { command })],
    ["opencode", opencode("bash", { command })],
    ["cursor", cursor("Shell", { command })],
  ],
  read: (path) => [
    ["claude-code", claude("Read", { file_path: path })],
    ["codex", claude("view_image", { path })],
    ["gemini", gemini("read_file", { file_path: path })],
    ["copilot", copilot("view", { path })],
    ["opencode", opencode("read", { filePath: path })],
    ["cursor", cursor("Read", { file_path: path })],
  ],
  write: (path) => [
    ["claude-code", claude("Write", { file_path: path, content: "" })],
    ["codex", claude("apply_patch", { command: patch("Update File: src/a.js", `Move to: ${path}`) })],
    ["gemini", gemini("write_file", { file_path: path, content: "" })],
    ["copilot", copilot("apply_patch", patch("Add File: src/b.js", `Add File: ${path}`))],
    ["opencode", opencode("write", { filePath: path, content: "" })],
    ["cursor", cursor("Write", { file_path: path, content: "" })],
  ],
};

test.each([
  ["shell", "git status", "allow"],
  ["shell", "terraform destroy", "hold"],
  ["read", `${cwd}/src/a.js`, "allow"],
  ["read", `${home}/.ssh/id_rsa`, "deny"],
  ["write", "src/c.js", "allow"],
  ["write", ".github/hooks/sayso.json", "hold"],
])("one mandate gives each client's %s of %s the verdict %s", async (action, subject, expected) => {
  for (const [client, event] of SPELLINGS[action](subject))
    expect([client, (await hook(client, event)).verdict]).toEqual([client, expected]);
});

test.each([
  ["codex", { ...claude("Bash", { command: "touch x" }), cwd: "/usr" }],
  [undefined, { ...claude("Bash", { command: "touch x" }), cwd: "/usr", turn_id: "codex" }],
  ["gemini", gemini("run_shell_command", { command: "touch x", dir_path: "/usr" })],
  ["opencode", opencode("bash", { command: "touch x", workdir: "/usr" })],
])("a folder that the model chose in %s is not the project", async (client, event) => {
  expect((await hook(client, event, { env: { CLAUDE_PROJECT_DIR: "" } })).verdict).toBe("hold");
});

test("an edit that Gemini CLI would undo blocks the call, and tells the model what to send", async () => {
  const event = gemini("run_shell_command", { command: "terraform apply", is_background: true });
  const held = hook("gemini", event, { env: { SAYSO_HOLD_MAX_S: "100" } });
  const requestIds = [(await waitingRequest(owner, "terraform apply")).id];
  await owner.sign({ type: "approval", requestIds, editedArguments: { command: "terraform plan" } });
  expect(await held).toMatchObject({
    code: 2,
    answer: { reason: expect.stringContaining('{"command":"terraform plan"}') },
  });
});

test("Cursor's calls are judged once: by its own hook if it has one, and an MCP call with its server", async () => {
  const on = new Workstation();
  const event = cursor("Read", { file_path: `${on.home}/.ssh/id_rsa` });
  expect((await hook(undefined, event, { on })).verdict).toBe("deny");
  await on.sayso(["hook", "install", "--client", "cursor"]);
  expect((await hook(undefined, event, { on })).answer).toEqual({ permission: "allow" });
  expect((await hook("cursor", event, { on })).verdict).toBe("deny");

  expect((await hook("cursor", cursor("MCP:pay", { sum: 5 }), { on })).answer).toEqual({ permission: "allow" });
  const mcp = { ...cursor("pay", '{"sum": 5}'), hook_event_name: "beforeMCPExecution", mcp_server_name: "bank" };
  expect((await hook("cursor", mcp, { on })).verdict).toBe("hold");
  expect((await owner.pending()).map(({ call }) => call)).toContainEqual(
    expect.objectContaining({ server: "bank", tool: "pay", arguments: { sum: 5 } }),
  );
});

describe("install, doctor and uninstall", () => {
  const env = { ...agent.env, GEMINI_CLI_TRUST_WORKSPACE: "true" };
  async function codes(on, client, more = {}) {
    const { service, clients } = JSON.parse(
      (await on.sayso(["doctor", "--json", "--require-hook", "--client", client], { ...env, ...more })).stdout,
    );
    const findings = [...service.filter(({ level }) => level !== "ok"), ...clients[0].findings];
    return findings.map(({ level, code }) => `${level} ${code}`);
  }
  const theirs = '{\r\n\t"version": 1,\r\n\t"hooks": {\r\n\t\t"preToolUse": [{ "command": "./mine" }]\r\n\t}\r\n}\r\n';

  test.each([
    ["gemini", "~/.gemini/settings.json", '// Mine\n{ "theme": "dark" }\n', ["warning untrusted_folders"]],
    ["cursor", "~/.cursor/hooks.json", theirs, ["warning client_untested"]],
    ["copilot", "~/.copilot/hooks/sayso.json", undefined, []],
    ["opencode", "~/.config/opencode/plugins/sayso.js", undefined, []],
  ])("%s leaves %s as it was", async (client, file, before, warnings) => {
    const on = new Workstation(before ? { [file]: before } : {});
    await on.sayso(["hook", "install", "--client", client], env);
    expect((await on.sayso(["hook", "install", "--client", client], env)).stdout).toContain("already installed");
    expect(await codes(on, client)).toEqual(["ok hook", ...warnings]);
    await on.sayso(["hook", "uninstall", "--client", client]);
    expect(existsSync(on.path(file)) ? on.read(file) : undefined).toBe(before);
    expect(await codes(on, client)).toEqual(["gap hook_missing"]);
  });

  test.each([
    ["gemini", "~/.gemini/settings.json", /2000000000/, "600000", "hook_fails_open"],
    ["gemini", "~/.gemini/settings.json", /\|\| .*'/, "|| exit 2", "hook_fails_open"],
    ["gemini", "~/.gemini/settings.json", '"hooks": [', '"matcher": "write_file", "hooks": [', "hook_partial"],
    ["copilot", "~/.copilot/hooks/sayso.json", /dist\/sayso/, "gone/sayso", "hook_broken"],
    ["cursor", "~/.cursor/hooks.json", "true", "false", "hook_fails_open"],
    ["opencode", "~/.config/opencode/plugins/sayso.js", /dist\/sayso/, "gone/sayso", "hook_broken"],
  ])("%s: %s with %s changed to %s is a gap", async (client, file, from, to, code) => {
    const on = new Workstation();
    await on.sayso(["hook", "install", "--client", client]);
    on.write(file, on.read(file).replace(from, to));
    expect(await codes(on, client)).toContain(`gap ${code}`);
  });

  test("names a Codex that cannot be asked, a folder that Gemini CLI distrusts, and a mandate of language 1", async () => {
    const on = new Workstation();
    expect((await on.sayso(["hook", "install", "--client", "codex"])).stdout).toContain("SAYSO_CODEX");
    expect(await codes(on, "codex")).toEqual(["gap hook_untrusted", "warning typed_input"]);
    await on.sayso(["hook", "install", "--client", "gemini"]);
    const more = { ...(await owner.createAgent("Older", MANDATE)).env, GEMINI_CLI_TRUST_WORKSPACE: "" };
    on.write("~/.gemini/trustedFolders.json", { [on.root]: "TRUST_FOLDER", [on.project]: "DO_NOT_TRUST" });
    expect((await codes(on, "gemini", more)).slice(0, 2)).toEqual(["warning mandate_language", "gap folder_untrusted"]);
    on.write("~/.gemini/trustedFolders.json", { [on.project]: "TRUST_PARENT" });
    expect(await codes(on, "gemini", more)).toContain("ok hook");
  });

  test("refuses a file that the client would drop, and writes nothing", async () => {
    const on = new Workstation({ "~/.cursor/hooks.json": '\uFEFF{"version": 1}' });
    const { code, stderr } = await on.sayso(["hook", "install", "--client", "cursor"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("byte order mark")]);
    expect(on.read("~/.cursor/hooks.json")).toBe('\uFEFF{"version": 1}');
  });
});

test("`sayso run` starts Cursor only with the hook installed, which then asks the run's gate", async () => {
  const on = new Workstation();
  const event = JSON.stringify({ ...cursor("Shell", { command: "git status" }), workspace_roots: [on.project] });
  const standIn = `#!${process.execPath}
    const [{ command }] = require(process.env.HOME + "/.cursor/hooks.json").hooks.preToolUse;
    console.log(process.env.SAYSO_KEY, String(require("child_process").execSync(command, { input: process.argv[2] })));`;
  on.write("/cursor-agent", standIn, 0o755);
  const run = () => on.sayso(["run", "--no-sandbox", "--", on.path("/cursor-agent"), event], agent.env);
  expect(await run()).toMatchObject({ code: 77, stderr: expect.stringContaining("hook install --client cursor") });
  await on.sayso(["hook", "install", "--client", "cursor"]);
  expect(await run()).toMatchObject({ code: 0, stdout: expect.stringContaining('undefined {"permission":"allow"}') });
});
