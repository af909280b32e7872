// The built `sayso/claude-agent-sdk`, with the real SDK and the real Claude Code.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { freePort, runSayso, ServiceProcess, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { withSayso } from "../../../dist/library/claude-agent-sdk.js";
import { createSayso } from "../../../dist/library/client.js";
import { claudeCodeProgram } from "../../../scripts/agent-clients.js";
import { playClaudeCode } from "./claude-code.ts";
import { startModel } from "./scripted-model.ts";

const fromCli = createRequire(new URL("../../../apps/cli/package.json", import.meta.url));
const { query, createSdkMcpServer, tool } = await import(fromCli.resolve("@anthropic-ai/claude-agent-sdk"));

vi.stubEnv("XDG_STATE_HOME", scratchFolder());
const service = await ServiceProcess.launch();
const owner = await service.enrolOwner();
afterAll(() => service.stop());

const MANDATE = {
  language: 2,
  name: "Writer",
  rules: [
    { id: "write", effect: "allow", action: "write", when: [{ arg: "$paths", within: ["$project"] }] },
    { id: "remove", effect: "deny", action: "shell", when: [{ arg: "$command", shell: ["rm *"] }] },
    { id: "notes", effect: "allow", server: "notes", tool: "list" },
  ],
};
const bash = (command) => ({ tool: "Bash", input: { command, description: "A step" } });
const write = (file_path) => ({ tool: "Write", input: { file_path, content: "text" } });

async function play(calls, { cwd, env, ...options }, client) {
  const sayso = createSayso(client);
  const model = await startModel(calls);
  onTestFinished(model.close);
  const variables = {
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const all = {
    ...options,
    cwd,
    env: scratchEnvironment({ ...variables, ...env }),
    pathToClaudeCodeExecutable: claudeCodeProgram(),
  };
  for await (const _message of query({ prompt: "Go", options: withSayso(sayso, all) }));
  await sayso.close();
  return model.results.map(({ told }) => told);
}

async function logOf({ id }) {
  const { items } = await owner.get(`/v1/audit/decisions?agentId=${id}`);
  return items.reverse().map(({ verdict, reason, callHash, outcome }) => ({ verdict, reason, callHash, outcome }));
}

test("the SDK's hooks send the same calls as the installed hook, and get the same verdicts", async () => {
  const [cwd, HOME, elsewhere] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const [sdk, cli] = [await owner.createAgent("SDK", MANDATE), await owner.createAgent("CLI", MANDATE)];
  const calls = [write(join(cwd, "a")), write(join(elsewhere, "b")), bash("rm a"), bash("touch c")];
  await play(calls, { cwd, env: { HOME } }, { url: sdk.url, key: sdk.key, holdSeconds: 0 });
  expect([readdirSync(cwd), readdirSync(elsewhere)]).toEqual([["a"], []]);

  rmSync(join(cwd, "a"));
  const env = { ...cli.env, HOME, SAYSO_HOLD_MAX_S: "0", SAYSO_RESIDENT_GATE: "0" };
  await runSayso(["hook", "install"], { env, cwd });
  await playClaudeCode({ calls, cwd, env });
  const log = await logOf(sdk);
  expect(log.map(({ verdict, outcome }) => outcome ?? verdict)).toEqual(["ok", "hold", "deny", "hold"]);
  expect(log).toEqual(await logOf(cli));
});

test("an approval, an edit, a denial's note and a response all reach the model", async () => {
  const [cwd, { url, key }] = [scratchFolder(), await owner.createAgent("Answered", MANDATE)];
  const answers = [
    (id) => owner.approve(id),
    (id) => owner.sign({ type: "approval", requestIds: [id], editedArguments: { command: "touch edited" } }),
    (id) => owner.deny(id, "Not today"),
    (id) => owner.post(`/v1/requests/${id}/respond`, { text: "Done by hand." }),
  ];
  const calls = [...["a", "b", "c", "d"].map((name) => bash(`touch ${name}`)), { tool: "mcp__notes__list", input: {} }];
  const list = tool("list", "Lists notes", {}, async () => ({ content: [{ type: "text", text: "No notes." }] }));
  const mcpServers = { notes: createSdkMcpServer({ name: "notes", tools: [list] }) };
  const told = await play(calls, { cwd, mcpServers }, { url, key, onHold: ({ id }) => answers.shift()(id) });
  expect(readdirSync(cwd)).toEqual(["a", "edited"]);
  expect(told.slice(1)).toEqual(
    ["touch edited", "Not today", "Done by hand.", "No notes."].map((text) => expect.stringContaining(text)),
  );
});

test.each([
  [
    "permissions are skipped",
    { permissionMode: "bypassPermissions", allowDangerouslySkipPermissions: true, env: { IS_SANDBOX: "1" } },
  ],
  ["the project switches hooks off", { settingSources: ["project"] }],
  ["Claude Code is in safe mode", { env: { CLAUDE_CODE_SAFE_MODE: "1" } }],
])("law 1: with the service down, nothing runs though %s", async (how, options) => {
  const [cwd, { key }] = [scratchFolder(), await owner.createAgent(how, MANDATE)];
  mkdirSync(join(cwd, ".claude"));
  if (options.settingSources) writeFileSync(join(cwd, ".claude/settings.json"), '{"disableAllHooks": true}');
  const client = { url: `http://127.0.0.1:${await freePort()}`, key, holdSeconds: 0 };
  const told = await play([bash("touch ran")], { cwd, allowedTools: ["Bash"], ...options }, client);
  expect([existsSync(join(cwd, "ran")), told[0]]).toEqual([false, expect.stringContaining("service_unreachable")]);
});

test("law 1: the bare mode, in which no hook is called, is refused however it is set", async () => {
  const sayso = createSayso(await owner.createAgent("Bare", MANDATE).then(({ url, key }) => ({ url, key })));
  onTestFinished(sayso.close);
  const [project, HOME, env] = [scratchFolder(), scratchFolder(), { CLAUDE_CODE_SIMPLE: "1" }];
  const file = join(project, ".claude/settings.json");
  mkdirSync(join(project, ".claude"));
  writeFileSync(file, JSON.stringify({ env }));
  const ways = [{ env: { HOME, ...env } }, { extraArgs: { bare: null } }, { cwd: project }];
  for (const way of [...ways, ...[{ env }, JSON.stringify({ env }), file].map((settings) => ({ settings }))])
    expect(() => withSayso(sayso, { cwd: HOME, env: { HOME }, ...way })).toThrow(/switches .*off/);
});
