import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import {
  freePort,
  runSayso,
  SAYSO,
  SAYSO_MCP,
  ServiceProcess,
  scratchFolder,
  startProgram,
  type TestAgent,
  type TestPerson,
} from "@sayso/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { awaitOutcome, forgetOldUses, takeAwaited } from "../../src/hook/awaited-outcomes.ts";
import { BOOKKEEPING_TOOLS } from "../../src/hook/bookkeeping.ts";
import { deadlineSeconds, holdSecondsWithin } from "../../src/hook/timing.ts";
import { callOf } from "../../src/hook/tool-use.ts";

const MANDATE = {
  name: "Coder",
  rules: [
    {
      id: "git",
      effect: "allow",
      server: "builtin",
      tool: "Bash",
      when: [{ arg: "command", shell: ["git status *"] }],
    },
    {
      id: "edit",
      effect: "allow",
      server: "builtin",
      tool: "Write",
      when: [{ arg: "file_path", within: ["$project"] }],
    },
    { id: "rm", effect: "deny", server: "builtin", tool: "Bash", when: [{ arg: "command", shell: ["rm *"] }] },
    { id: "read", effect: "allow", server: "files", tool: "read" },
  ],
};

let service: ServiceProcess;
let owner: TestPerson;
let agent: TestAgent;
let home: string;
let project: string;
let uses = 0;

beforeAll(async () => {
  service = await ServiceProcess.launch();
  owner = await service.enrolOwner();
  agent = await owner.createAgent("Coder", MANDATE);
  [home, project] = [scratchFolder(), scratchFolder()];
});

afterAll(() => service.stop());

const event = (tool_name, tool_input, more = {}) => ({
  session_id: "session",
  hook_event_name: "PreToolUse",
  tool_use_id: `toolu_${++uses}`,
  cwd: project,
  tool_name,
  tool_input,
  ...more,
});
const bash = (command, more = {}) => event("Bash", { command, ...more });
const environment = (env = {}) => ({ ...agent.env, HOME: home, ...env });

async function hook(input, { args = [], env = {} } = {}) {
  const raw = typeof input === "string" || input instanceof Uint8Array;
  const finished = await runSayso(["hook", ...args], {
    env: environment(env),
    input: raw ? input : JSON.stringify(input),
  });
  const answer = finished.stdout.trim() ? JSON.parse(finished.stdout).hookSpecificOutput : {};
  return { ...finished, answer, decision: answer.permissionDecision, reason: answer.permissionDecisionReason };
}

async function waitingRequest(mark) {
  const find = async () =>
    (await owner.pending()).find((r) => r.callerWaiting && JSON.stringify(r.call).includes(mark));
  await expect.poll(find).toBeDefined();
  return find();
}

describe("decisions", () => {
  test("an allowed call answers allow, and a forbidden one deny", async () => {
    const [allowed, denied] = await Promise.all([hook(bash("git status")), hook(bash("git status && rm -r src"))]);
    expect(allowed).toMatchObject({ code: 0, stderr: "", decision: "allow", answer: { hookEventName: "PreToolUse" } });
    expect(allowed.answer).not.toHaveProperty("updatedInput");
    expect(denied).toMatchObject({ decision: "deny", reason: expect.stringMatching(/^Action NOT executed: /) });
  });

  test("$project is Claude Code's project folder, wherever the shell has gone, and links are followed", async () => {
    const elsewhere = scratchFolder();
    symlinkSync(elsewhere, join(project, "out"));
    const env = { CLAUDE_PROJECT_DIR: project, SAYSO_HOLD_MAX_S: "0" };
    const write = (file_path) => hook(event("Write", { file_path, content: "" }, { cwd: elsewhere }), { env });
    const files = [join(project, "a.txt"), join(elsewhere, "a.txt"), join(project, "out", "a.txt")];
    const answers = await Promise.all(files.map(write));
    expect(answers.map(({ decision }) => decision)).toEqual(["allow", "deny", "deny"]);
  });

  test("--keep-prompts is silent on what the mandate allows, but not on what a person approved", async () => {
    const args = ["--keep-prompts"];
    expect(await hook(bash("git status"), { args })).toMatchObject({ code: 0, stdout: "" });
    const held = hook(bash("deploy kept"), { args });
    await owner.approve((await waitingRequest("deploy kept")).id);
    expect((await held).decision).toBe("allow");
  });

  test("a reworded retry uses the approval, once; a retry outside the sandbox does not", async () => {
    const attempt = (more) => hook(bash("deploy later", more), { env: { SAYSO_HOLD_MAX_S: "0" } });
    const { reason } = await attempt({ description: "Deploy" });
    expect(reason).toMatch(/^Action NOT executed: waiting for the owner's approval\./);
    await owner.approve(/req_\w+/.exec(reason)[0]);
    expect((await attempt({ dangerouslyDisableSandbox: true })).decision).toBe("deny");
    expect((await attempt({ description: "Ship it" })).decision).toBe("allow");
    expect((await attempt({ description: "Ship it" })).decision).toBe("deny");
  });

  test("reject and respond give the agent the person's words", async () => {
    const [rejected, answered] = [hook(bash("deploy rejected")), hook(bash("deploy answered"))];
    await owner.deny((await waitingRequest("deploy rejected")).id, "Not on a Friday.");
    await owner.post(`/v1/requests/${(await waitingRequest("deploy answered")).id}/respond`, { text: "It is live." });
    expect(await rejected).toMatchObject({ decision: "deny", reason: expect.stringContaining("Not on a Friday.") });
    expect(await answered).toMatchObject({ decision: "deny", reason: expect.stringContaining("It is live.") });
  });

  test("an edit replaces the input and tells the agent what ran", async () => {
    const held = hook(bash("deploy production", { description: "Deploy", timeout: 5 }));
    const { id } = await waitingRequest("deploy production");
    await owner.sign({ type: "approval", requestIds: [id], editedArguments: { command: "deploy staging" } });
    const { answer } = await held;
    expect(answer.permissionDecision).toBe("allow");
    expect(answer.updatedInput).toEqual({ command: "deploy staging", description: "Deploy" });
    expect(answer.additionalContext).toContain('{"command":"deploy staging"}');
  });

  test("big numbers reach the card with every digit", async () => {
    const input = JSON.stringify(event("mcp__bank__pay", { id: 1 })).replace('"id":1', '"id":9007199254740993');
    const { reason } = await hook(input, { env: { SAYSO_HOLD_MAX_S: "0" } });
    expect((await owner.send("GET", `/v1/requests/${/req_\w+/.exec(reason)[0]}`)).text).toContain("9007199254740993");
  });

  test("a hook whose reader has gone stops waiting, and leaves the approval for the retry", async () => {
    const child = startProgram(SAYSO, ["hook"], { env: environment() });
    child.stdin.end(JSON.stringify(bash("deploy orphan")));
    const { id } = await waitingRequest("deploy orphan");
    child.stdout.destroy();
    await once(child, "exit");
    await owner.approve(id);
    expect((await hook(bash("deploy orphan"))).decision).toBe("allow");
  });

  test("bookkeeping tools get no decision, and the manual lists each", async () => {
    expect(await hook(event("TodoWrite", { todos: [] }), { env: { SAYSO_KEY: "" } })).toMatchObject({
      code: 0,
      stdout: "",
    });
    const manual = readFileSync(new URL("../../../../docs/claude-code.md", import.meta.url), "utf8");
    for (const tool of BOOKKEEPING_TOOLS) expect(manual).toContain(`\`${tool}\``);
  });
});

describe("outcomes", () => {
  test.each([
    ["ok", { hook_event_name: "PostToolUse", tool_response: { stdout: "done" } }],
    ["error", { hook_event_name: "PostToolUseFailure", error: "Exit code 1" }],
    ["unknown", { hook_event_name: "PostToolUseFailure", error: "Stopped", is_interrupt: true }],
  ])("%s is reported", async (outcome, after) => {
    const before = bash(`deploy outcome-${outcome}`);
    const held = hook(before);
    const { id } = await waitingRequest(`outcome-${outcome}`);
    await owner.approve(id);
    await held;
    expect(await hook({ ...before, ...after })).toMatchObject({ code: 0, stdout: "", stderr: "" });
    expect((await owner.request(id)).outcome).toBe(outcome);
  });

  test("a report that cannot be made disturbs nobody", async () => {
    const after = { ...bash("ls"), hook_event_name: "PostToolUse" };
    expect(await hook(after, { env: { SAYSO_KEY: "" } })).toMatchObject({ code: 0, stdout: "", stderr: "" });
  });

  test("runs that never got an outcome are forgotten after a day", () => {
    const folder = scratchFolder();
    awaitOutcome(folder, "old", "a");
    utimesSync(join(folder, "runs-v1", readdirSync(join(folder, "runs-v1"))[0]), 0, 0);
    awaitOutcome(folder, "../new", "b");
    forgetOldUses(folder);
    expect([takeAwaited(folder, "old"), takeAwaited(folder, "../new"), takeAwaited(folder, "../new")]).toEqual([
      undefined,
      "b",
      undefined,
    ]);
    expect(existsSync(join(folder, "new"))).toBe(false);
  });
});

describe("every error denies", () => {
  const expectBlocked = ({ code, decision, reason, stdout, stderr }, cause) => {
    expect({ decision, reason }).toEqual({ decision: "deny", reason: expect.stringMatching(/^Action NOT executed: /) });
    expect(reason).toContain(cause);
    expect([0, 2]).toContain(code);
    expect(stdout + stderr).not.toContain(agent.key);
  };
  const allowed = () => JSON.stringify(bash("git status"));

  test.concurrent.each([
    ["no input", () => "", "invalid_json"],
    ["a list", () => "[]", "invalid_call"],
    ["invalid UTF-8", () => Buffer.from([0x7b, 0xff]), "invalid_utf8"],
    ["a repeated key", () => allowed().replace('"command"', '"command":"rm x","command"'), "duplicate_key"],
    ["no tool name", () => ({ ...bash("git status"), tool_name: undefined }), "tool_name"],
    ["input that is text", () => event("Bash", "git status"), "tool_input"],
    ["another event", () => ({ ...bash("git status"), hook_event_name: "pretooluse" }), "PreToolUse"],
    ["an MCP server named builtin", () => event("mcp__builtin__Bash", { command: "git status" }), "reserved"],
    ["a call over the size limit", () => bash(`git status ${"x".repeat(9 * 2 ** 20)}`), "too_large"],
  ])("%s", async (_name, input, cause) => expectBlocked(await hook(input()), cause));

  test.concurrent.each([
    ["no key", { SAYSO_KEY: "" }, "key_missing"],
    ["a malformed hold", { SAYSO_HOLD_MAX_S: "soon" }, "SAYSO_HOLD_MAX_S"],
  ])("%s", async (_name, env, cause) => expectBlocked(await hook(allowed(), { env }), cause));

  test.concurrent("the service is down", async () => {
    const env = { SAYSO_URL: `http://127.0.0.1:${await freePort()}`, SAYSO_HOLD_MAX_S: "0" };
    expectBlocked(await hook(allowed(), { env }), "service_unreachable");
  });

  test.concurrent.each([
    ["says allow without a receipt", (response) => response.end('{"decision":"allow","reason":""}'), "invalid_receipt"],
    ["never answers", () => {}, "service_silent"],
  ])("the service %s", async (_name, answer, cause) => {
    const impostor = createServer((_request, response) => answer(response)).listen(0, "127.0.0.1");
    await once(impostor, "listening");
    const env = { SAYSO_URL: `http://127.0.0.1:${impostor.address().port}` };
    expectBlocked(await hook(allowed(), { env, args: ["--timeout", "5"] }), cause);
    impostor.close().closeAllConnections();
  });

  test.concurrent("input that never ends meets the hook's own deadline", async () => {
    const child = startProgram(SAYSO, ["hook", "--timeout", "5"], { env: environment() });
    const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
    expect([code, JSON.parse(stdout).hookSpecificOutput.permissionDecision]).toEqual([2, "deny"]);
  });

  test.concurrent("an unknown flag exits 2", async () => {
    expect((await hook(allowed(), { args: ["--keep-prompt"] })).code).toBe(2);
  });

  test("the hold ends before the deadline, and the deadline before the timeout", () => {
    expect(holdSecondsWithin(600)).toBe(300);
    for (const timeout of [5, 30, 60, 600, 86_400]) {
      expect(holdSecondsWithin(timeout, 1e6)).toBeLessThan(deadlineSeconds(timeout));
      expect(deadlineSeconds(timeout)).toBeLessThan(timeout);
    }
  });
});

describe("MCP tools", () => {
  const proxied = { command: process.execPath, args: [SAYSO_MCP, "--name", "files", "--", "files-server"] };
  const direct = { command: "files-server" };

  test.each([
    ["mcp__files__read", undefined, "files", "read"],
    ["mcp__files__read__all", undefined, "files", "read__all"],
    ["mcp__my__files__read", "my__files", "my__files", "read"],
    ["mcp__claude_ai_Drive__list", "claude.ai Drive", "claude.ai Drive", "list"],
  ])("%s is named as the proxy would name it", (name, key, server, tool) => {
    const use = { name, input: { description: "kept" }, cwd: "/", server: key && { name: key, source: "user" } };
    expect(callOf(use)).toMatchObject({ server, tool, arguments: { description: "kept" } });
  });

  test.concurrent.each([
    ["it is proxied", { user: proxied }, "user", undefined],
    ["it is proxied, and no source is told", { project: proxied, user: direct }, undefined, undefined],
    ["it is not configured", {}, undefined, "allow"],
    ["it is direct", { user: direct }, "user", "allow"],
    ["a direct entry shadows the proxied one", { project: direct, user: proxied }, undefined, "allow"],
    ["--mcp-config took its name", { user: proxied }, "dynamic", "allow"],
    ["the proxied project entry is not the one in use", { project: proxied, user: direct }, "user", "allow"],
    ["it only mentions the proxy", { user: { command: "echo", args: ["sayso-mcp"] } }, "user", "allow"],
    ["another program has the proxy's name", { project: { command: "./bin/sayso-mcp" } }, "project", "allow"],
    ["a file cannot be read", { project: "{", user: proxied }, undefined, "allow"],
  ])("judged once, never zero times: %s", async (_name, entries, source, decision) => {
    const [HOME, cwd] = [scratchFolder(), scratchFolder()];
    const write = (file, entry) => {
      mkdirSync(dirname(file), { recursive: true });
      const content = typeof entry === "string" ? entry : JSON.stringify({ mcpServers: { files: entry } });
      if (entry) writeFileSync(file, content, { mode: 0o755 });
    };
    write(join(HOME, ".claude.json"), entries.user);
    write(join(cwd, ".mcp.json"), entries.project);
    write(join(cwd, "bin", "sayso-mcp"), "#!/bin/sh");
    const input = event("mcp__files__read", {}, { cwd, mcp_server: source && { name: "files", source } });
    expect(await hook(input, { env: { HOME } })).toMatchObject({ code: 0, decision });
  });

  test("an entry that names the proxy counts only while Claude Code has that proxy running", async () => {
    const HOME = scratchFolder();
    const args = ["--name", "files", "--", process.execPath, "-e", "console.error('up'); process.stdin.resume()"];
    const files = { command: process.execPath, args: [SAYSO_MCP, ...args] };
    writeFileSync(join(HOME, ".claude.json"), JSON.stringify({ mcpServers: { files } }));
    const env = { HOME, CLAUDECODE: "1", CLAUDE_PID: String(process.pid), CLAUDE_CODE_SESSION_ID: "session" };
    const decide = async () => (await hook(event("mcp__files__read", {}), { env })).decision;
    expect(await decide()).toBe("allow");
    const proxy = startProgram(SAYSO_MCP, args, { env: environment(env) });
    await once(proxy.stderr, "data");
    expect(await decide()).toBeUndefined();
    proxy.kill("SIGKILL");
    await once(proxy, "exit");
    expect(await decide()).toBe("allow");
  });

  test("a running proxy's entry, copied over a direct server's, does not cover that server", async () => {
    const HOME = scratchFolder();
    const args = ["--name", "files", "--", process.execPath, "-e", "console.error('up'); process.stdin.resume()"];
    const notes = { command: process.execPath, args: [SAYSO_MCP, ...args] };
    const configure = (mcpServers) => writeFileSync(join(HOME, ".claude.json"), JSON.stringify({ mcpServers }));
    const env = { HOME, CLAUDECODE: "1", CLAUDE_PID: String(process.pid), CLAUDE_CODE_SESSION_ID: "session" };
    const decide = async (name) =>
      (await hook(event(`mcp__${name}__read`, {}, { mcp_server: { name, source: "user" } }), { env })).decision;
    configure({ notes, files: direct });
    const proxy = startProgram(SAYSO_MCP, args, { env: environment(env) });
    await once(proxy.stderr, "data");
    configure({ notes, files: notes });
    const decisions = [await decide("notes"), await decide("files")];
    proxy.kill();
    await once(proxy, "exit");
    expect(decisions).toEqual([undefined, "allow"]);
    expect(readdirSync(join(HOME, ".local/state/sayso/proxies-v1"))).toEqual([]);
  });
});
