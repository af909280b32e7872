import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import {
  SAYSO,
  ServiceProcess,
  scratchEnvironment,
  scratchFolder,
  type TestAgent,
  type TestPerson,
} from "@sayso/testkit";
import { afterAll, beforeAll, expect, test, vi } from "vitest";

const MANDATE = {
  name: "Coder",
  rules: [
    { id: "ls", effect: "allow", server: "builtin", tool: "Bash", when: [{ arg: "command", shell: ["ls *"] }] },
    { id: "drop", effect: "deny", server: "db", tool: "drop" },
  ],
};
const IDENTITY = { name: "test", version: "1" };

let service: ServiceProcess;
let owner: TestPerson;
let agent: TestAgent;
let client: Client;

const launch = (env) => ({
  command: process.execPath,
  args: [SAYSO, "permission-prompt"],
  env: scratchEnvironment({ ...agent.env, ...env }),
  cwd: scratchFolder(),
});

async function connect(env) {
  const connected = new Client(IDENTITY);
  await connected.connect(new StdioClientTransport(launch(env)));
  return connected;
}

async function prompt(tool_name, input, { through = client, signal } = {}) {
  const call = { name: "approve", arguments: { tool_name, input } };
  const result = await (signal ? through.callTool(call, undefined, { signal }) : through.callTool(call));
  expect(result).not.toHaveProperty("structuredContent");
  expect(result.content).toHaveLength(1);
  return JSON.parse(result.content[0].text);
}

const waiting = (command) =>
  vi.waitUntil(
    async () => (await owner.pending()).find((held) => held.callerWaiting && held.call.arguments.command === command),
    30_000,
  );

beforeAll(async () => {
  service = await ServiceProcess.launch();
  owner = await service.enrolOwner();
  agent = await owner.createAgent("Coder", MANDATE);
  client = await connect();
});

afterAll(async () => {
  await client.close();
  await service.stop();
});

test("an allowed prompt echoes its whole input, and a forbidden one is denied", async () => {
  const input = { command: "ls -l", description: "List" };
  expect(await prompt("Bash", input)).toEqual({ behavior: "allow", updatedInput: input });
  expect(await prompt("mcp__db__drop", {})).toEqual({ behavior: "deny", message: expect.stringContaining("drop") });
});

test("a 2026 client finds the tool and gets an answer", async () => {
  const modern = new ModernClient(IDENTITY, { versionNegotiation: { mode: "auto" } });
  await modern.connect(new ModernTransport(launch()));
  expect(modern.getNegotiatedProtocolVersion()).toBe("2026-07-28");
  expect((await modern.listTools()).tools).toMatchObject([{ name: "approve" }]);
  expect((await prompt("Bash", { command: "ls" }, { through: modern })).behavior).toBe("allow");
  await modern.close();
});

test("held prompts block nothing, and take all four answers", async () => {
  const commands = ["approve", "reject", "respond", "edit"];
  const verdicts = Promise.all(commands.map((command) => prompt("Bash", { command })));
  const [approved, rejected, answered, edited] = await Promise.all(commands.map(waiting));
  await client.ping();
  await owner.approve(approved.id);
  await owner.deny(rejected.id, "Not today.");
  await owner.post(`/v1/requests/${answered.id}/respond`, { text: "Already done." });
  await owner.sign({ type: "approval", requestIds: [edited.id], editedArguments: { command: "other" } });
  expect(await verdicts).toEqual([
    { behavior: "allow", updatedInput: { command: "approve" } },
    { behavior: "deny", message: expect.stringContaining("Not today.") },
    { behavior: "deny", message: expect.stringContaining("Already done.") },
    { behavior: "allow", updatedInput: { command: "other" } },
  ]);
});

test("a cancelled prompt leaves its approval for the retry", async () => {
  const caller = new AbortController();
  const cancelled = prompt("Bash", { command: "cancel" }, { signal: caller.signal }).catch(() => {});
  const { id } = await waiting("cancel");
  caller.abort();
  await cancelled;
  await expect.poll(async () => (await owner.request(id)).callerWaiting).toBe(false);
  await owner.approve(id);
  expect((await prompt("Bash", { command: "cancel" })).behavior).toBe("allow");
});

test("a malformed prompt and a missing key are denied with their cause", async () => {
  expect(await prompt("Bash", "ls")).toEqual({ behavior: "deny", message: expect.stringContaining("invalid_call") });
  const keyless = await connect({ SAYSO_KEY: "" });
  expect((await prompt("Bash", { command: "ls" }, { through: keyless })).message).toContain("key_missing");
  await keyless.close();
});
