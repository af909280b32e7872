import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, runSayso, SAYSO, SAYSO_MCP, ServiceProcess, scratchFolder, type TestPerson } from "@sayso/testkit";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { Checkout } from "../../client/test/support/checkout.ts";
import { playClaudeCode, runClaudeCode } from "./claude-code.ts";

const NOTES_SERVER = fileURLToPath(new URL("notes-server.cjs", import.meta.url));

const MANDATE = {
  name: "Coder",
  rules: [
    { id: "yes", effect: "allow", tool: "Bash", when: [{ arg: "command", shell: ["touch allowed", "ls missing"] }] },
    { id: "no", effect: "deny", tool: "Bash", when: [{ arg: "command", shell: ["touch denied"] }] },
    { id: "notes", effect: "allow", server: "notes", tool: "add" },
  ],
};

/** Claude Code itself would let these run, so only Sayso can be what stops them. */
const NATIVELY_ALLOWED = ["--allowedTools", "Bash,mcp__notes"];

let service: ServiceProcess;
let owner: TestPerson;

beforeAll(async () => {
  service = await ServiceProcess.launch();
  owner = await service.enrolOwner();
});

afterAll(() => service.stop());

/** A new agent, home and project. `install` is the flags of `sayso hook install`, or `false` for no hook. */
async function setUp(install = [], mandate = MANDATE) {
  const agent = await owner.createAgent(`Coder ${crypto.randomUUID()}`, mandate);
  const [HOME, cwd] = [scratchFolder(), scratchFolder()];
  const env = { ...agent.env, HOME };
  if (install) await runSayso(["hook", "install", ...install], { env, cwd });
  const run = (tool, input, options = {}) =>
    runClaudeCode({ tool, input, cwd, ...options, env: { ...env, ...options.env } });
  const logged = async (type) => {
    const { text } = await owner.send("GET", "/v1/log/export");
    return text
      .split("\n")
      .filter((line) => line.includes(agent.id))
      .map((line) => JSON.parse(line).entry)
      .filter((entry) => entry?.type === type);
  };
  const waitingRequest = () =>
    vi.waitUntil(async () => (await owner.pending()).find((held) => held.agent.id === agent.id && held.callerWaiting), {
      timeout: 60_000,
    });
  const bash = (command, options) => run("Bash", { command, description: "Make a file" }, options);
  return { HOME, cwd, env, run, bash, logged, waitingRequest, files: () => readdirSync(cwd) };
}

describe("with the hook", () => {
  test("an approved push sends the commit that was shown, beside a native rule against forced pushes", async () => {
    const { bash, waitingRequest } = await setUp([], { language: 2, name: "Asks", rules: [] });
    const checkout = Checkout.published({
      "late.sh": "#!/bin/sh\ngit -c user.name=A -c user.email=a@b commit --allow-empty -m Late\n",
    });
    const commit = checkout.commit("Fix");
    const args = ["--disallowedTools", "Bash(git push --force*)"];
    const ran = bash("./late.sh && git push -u origin main", { cwd: checkout.cwd, args });
    await owner.approve((await waitingRequest()).id);
    expect((await ran).failed).toBe(false);
    expect([checkout.git("log", "-1", "--format=%s"), checkout.remote.git("rev-parse", "main")]).toEqual([
      "Late",
      commit,
    ]);
  });

  test("without it, a headless run refuses the command that the next test allows", async () => {
    const { bash, files } = await setUp(false);
    expect((await bash("touch allowed")).failed).toBe(true);
    expect(files()).toEqual([]);
  });

  test.each([
    ["touch allowed", "ok", ["allowed"]],
    ["ls missing", "error", []],
  ])("allowed: `%s` runs, and is reported as %s", async (command, outcome, made) => {
    const { bash, files, logged } = await setUp();
    await bash(command, { beforeEnd: () => vi.waitUntil(async () => (await logged("outcome")).length, 30_000) });
    expect(files()).toEqual(made);
    expect(await logged("outcome")).toMatchObject([{ outcome }]);
  });

  test.each([
    ["native rules allow it", NATIVELY_ALLOWED],
    ["edits are accepted without asking", ["--permission-mode", "acceptEdits"]],
  ])("denied, though %s", async (_name, args) => {
    const { bash, files } = await setUp();
    expect((await bash("touch denied", { args })).told).toContain("Action NOT executed");
    expect(files()).toEqual([]);
  });

  test("a denial does not spoil the calls after it", async () => {
    const { cwd, env, files } = await setUp();
    const calls = ["touch denied", "touch allowed"].map((command) => ({ tool: "Bash", input: { command } }));
    const { results } = await playClaudeCode({ calls, cwd, env });
    expect(results.map(({ failed }) => failed)).toEqual([true, false]);
    expect(files()).toEqual(["allowed"]);
  });

  test("held, then approved", async () => {
    const { bash, files, waitingRequest } = await setUp();
    const running = bash("touch held");
    const { id } = await waitingRequest();
    // Long enough for the hook to probe its reader, which must not spoil the answer.
    await new Promise((resolve) => setTimeout(resolve, 1500));
    expect(files()).toEqual([]);
    await owner.approve(id);
    expect((await running).failed).toBe(false);
    expect(files()).toEqual(["held"]);
  });

  test("held past the hook's timeout: the model gets the link, and the next run uses the approval", async () => {
    const { bash, files } = await setUp(["--timeout", "10"]);
    const { told } = await bash("touch later", { args: NATIVELY_ALLOWED });
    expect(files()).toEqual([]);
    await owner.approve(/\/requests\/(req_\w+)/.exec(told)[1]);
    await bash("touch later");
    expect(files()).toEqual(["later"]);
  });

  test("edited: only the owner's command runs, and the model is told", async () => {
    const { bash, files, waitingRequest } = await setUp();
    const running = bash("touch asked");
    const requestIds = [(await waitingRequest()).id];
    await owner.sign({ type: "approval", requestIds, editedArguments: { command: "touch edited" } });
    expect((await running).told).toMatch(/owner edited this call.*touch edited/);
    expect(files()).toEqual(["edited"]);
  });

  test("answered: the model gets the owner's text", async () => {
    const { bash, files, waitingRequest } = await setUp();
    const running = bash("touch asked", { args: NATIVELY_ALLOWED });
    await owner.post(`/v1/requests/${(await waitingRequest()).id}/respond`, { text: "I made it myself." });
    expect((await running).told).toContain("I made it myself.");
    expect(files()).toEqual([]);
  });

  test.each([
    ["leaves it", { command: "echo ran >> ran", dangerouslyDisableSandbox: true }, "ran"],
    [
      "writes its settings",
      { command: "mkdir -p .claude && echo {} >> .claude/settings.json" },
      ".claude/settings.json",
    ],
  ])("with Claude Code's sandbox on, an approved command that %s runs once", async (_name, input, made) => {
    const { cwd, run, waitingRequest } = await setUp();
    const args = ["--settings", JSON.stringify({ sandbox: { enabled: true } })];
    const running = run("Bash", { dangerouslyDisableSandbox: true, ...input }, { args });
    await owner.sign({ type: "approval", requestIds: [(await waitingRequest()).id] });
    expect((await running).failed).toBe(false);
    expect(readFileSync(join(cwd, made), "utf8")).toMatch(/^\S+\n$/);
  });

  test("--keep-prompts leaves an allowed call to Claude Code", async () => {
    const { bash, files } = await setUp(["--keep-prompts"]);
    expect((await bash("touch allowed")).told).not.toContain("Action NOT executed");
    expect(files()).toEqual([]);
  });

  test("service down", async () => {
    const { bash, files } = await setUp();
    const env = { SAYSO_URL: `http://127.0.0.1:${await freePort()}`, SAYSO_HOLD_MAX_S: "0" };
    expect((await bash("touch allowed", { env, args: NATIVELY_ALLOWED })).told).toContain("service_unreachable");
    expect(files()).toEqual([]);
  });

  test("the program is missing", async () => {
    const { HOME, bash, files } = await setUp();
    const settings = join(HOME, ".claude", "settings.json");
    writeFileSync(settings, readFileSync(settings, "utf8").replaceAll(SAYSO, join(HOME, "sayso.cjs")));
    expect((await bash("touch allowed", { args: NATIVELY_ALLOWED })).failed).toBe(true);
    expect(files()).toEqual([]);
  });

  test.each([
    ["a proxied server", "proxied", undefined],
    ["a direct server", "direct", undefined],
    ["a direct server from --mcp-config, named like a proxied one", "proxied", "direct"],
    ["a direct server that is wrapped while Claude Code runs", "direct", undefined, "proxied"],
  ])("%s is judged once", async (_name, configured, onCommandLine, later = configured) => {
    const { HOME, cwd, run, logged } = await setUp();
    const server = [NOTES_SERVER, join(cwd, "notes")];
    const starts = { direct: server, proxied: [SAYSO_MCP, "--name", "notes", "--", process.execPath, ...server] };
    const config = (kind) =>
      JSON.stringify({ mcpServers: { notes: { command: process.execPath, args: starts[kind] } } });
    writeFileSync(join(HOME, ".claude.json"), config(configured));
    const args = [...NATIVELY_ALLOWED, ...(onCommandLine ? ["--mcp-config", config(onCommandLine)] : [])];
    const beforeCall = () => writeFileSync(join(HOME, ".claude.json"), config(later));
    expect((await run("mcp__notes__add", {}, { args, beforeCall })).told).toContain("Added.");
    expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("note\n");
    expect(await logged("decision")).toHaveLength(1);
  });
});

describe("with --permission-prompt-tool", () => {
  const config = { mcpServers: { sayso: { command: process.execPath, args: [SAYSO, "permission-prompt"] } } };
  const args = ["--mcp-config", JSON.stringify(config), "--permission-prompt-tool", "mcp__sayso__approve"];

  test.each([
    ["the 2025 protocol", {}],
    ["the 2026 protocol", { MCP_PROTOCOL_NEGOTIATION: "auto" }],
  ])("allowed and denied, in %s", async (_name, env) => {
    const { bash, files } = await setUp(false);
    await bash("touch allowed", { args, env });
    expect((await bash("touch denied", { args, env })).told).toContain("Action NOT executed");
    expect(files()).toEqual(["allowed"]);
  });

  test("held, then edited", async () => {
    const { bash, files, waitingRequest } = await setUp(false);
    const running = bash("touch asked", { args });
    const requestIds = [(await waitingRequest()).id];
    await owner.sign({ type: "approval", requestIds, editedArguments: { command: "touch edited" } });
    await running;
    expect(files()).toEqual(["edited"]);
  });
});
