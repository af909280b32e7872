import { createRequire } from "node:module";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioV1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as HttpV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { startService } from "@sayso/server/testing";
import { SAYSO_MCP, scratchEnvironment } from "@sayso/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serveSdk, stopServers } from "./support/http-servers.ts";
import { MANDATE, RawProxy, recording, requestFor, SDK_SERVER, stopProxies, textOf } from "./support/proxy.ts";

const service = await startService();
const owner = await service.enrolOwner();
afterAll(() =>
  stopProxies()
    .then(stopServers)
    .then(() => service.stop()),
);

const ROUTES = ["stdio", "http"].flatMap((front) =>
  ["stdio", "http"].flatMap((back) => ["v1", "v2"].map((sdk) => [sdk, front, back])),
);

describe.each(ROUTES)("the %s client on %s, before a server on %s", (sdk, front, back) => {
  const onStdio = recording();
  const onHttp = [];
  const ran = (name) => [...onStdio.messages(), ...onHttp].filter((call) => call.name === name);
  const info = { name: "client", version: "1" };
  const modern = { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: "auto" } };
  const client = sdk === "v1" ? new ClientV1(info) : new Client(info, modern);
  const callTool = (name, region, options) =>
    client.callTool({ name, arguments: { region } }, ...(sdk === "v1" ? [undefined, options] : [options]));
  let agent: Awaited<ReturnType<typeof owner.createAgent>>;

  beforeAll(async () => {
    agent = await owner.createAgent(`${sdk} ${front} ${back}`, MANDATE);
    const server = back === "stdio" ? ["--", ...SDK_SERVER] : ["--url", await serveSdk((call) => onHttp.push(call))];
    if (sdk === "v2")
      client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { yes: true } }));
    if (front === "http") {
      const url = await new RawProxy(agent, ["--listen", "0", ...server], onStdio.env).listeningAt();
      await client.connect(new (sdk === "v1" ? HttpV1 : StreamableHTTPClientTransport)(new URL(url)));
    } else {
      const env = scratchEnvironment({ ...agent.env, ...onStdio.env });
      const launch = {
        command: process.execPath,
        args: [SAYSO_MCP, "--name", "test", ...server],
        env,
        stderr: "ignore",
      };
      await client.connect(new (sdk === "v1" ? StdioV1 : StdioClientTransport)(launch));
    }
    await client.listTools();
    return () => client.close();
  });

  test("runs an allowed call, and shows why a tool with an output schema was denied", async () => {
    if (sdk === "v2") expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
    expect(await callTool("read", " Zürich")).toMatchObject({
      content: [{ text: "read  Zürich" }],
      structuredContent: { done: true },
    });
    const denied = await callTool("erase", "eu");
    expect(textOf(denied)).toMatch(/^Action NOT executed: /);
    expect(denied).not.toHaveProperty("structuredContent");
    expect(ran("erase")).toEqual([]);
  });

  test("hears of a hold through progress, and of the edit that ran", async () => {
    const progress = [];
    const result = callTool("pay", "everywhere", { onprogress: (beat) => progress.push(beat) });
    const { id } = await requestFor(owner, agent, "everywhere");
    await expect.poll(() => progress[0]?.message).toContain(id);
    await owner.sign({ type: "approval", requestIds: [id], editedArguments: { region: "eu" } });
    expect(textOf(await result)).toMatch(/^pay eu\n.*edited/);
    expect(ran("pay")).toEqual([{ name: "pay", region: "eu" }]);
    await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "ok" });
  });

  test("leaves the approval unclaimed when it cancels", async () => {
    const leaving = new AbortController();
    const result = callTool("pay", "cancelled", { signal: leaving.signal });
    const { id } = await requestFor(owner, agent, "cancelled");
    leaving.abort();
    await expect(result).rejects.toThrow();
    await expect.poll(() => owner.request(id)).toMatchObject({ callerWaiting: false });
    await owner.approve(id);
    expect(textOf(await callTool("pay", "cancelled"))).toBe("pay cancelled");
    expect(ran("pay").filter(({ region }) => region === "cancelled")).toHaveLength(1);
  });

  if (sdk === "v2") {
    test("needs one approval for a call of several round trips", async () => {
      const result = callTool("deploy", "rounds");
      await owner.approve((await requestFor(owner, agent, "rounds")).id);
      expect(textOf(await result)).toBe("deployed");
      expect(ran("deploy")).toHaveLength(1);
    });
  } else {
    test("reads the reason when a call made as a task is denied", async () => {
      const params = { method: "tools/call", params: { name: "erase", arguments: {} } };
      const { CallToolResultSchema } = await import("@modelcontextprotocol/sdk/types.js");
      const steps = [];
      for await (const step of client.requestStream(params, CallToolResultSchema, { task: { ttl: 1000 } }))
        steps.push(step);
      expect(steps.at(-1).result).toMatchObject({
        isError: true,
        content: [{ text: expect.stringMatching(/^Action NOT executed: /) }],
      });
    });
  }
});

test("a client that probes for the modern revision falls back to a server that lacks it", async () => {
  const agent = await owner.createAgent("Probing", {
    name: "Echo",
    rules: [{ id: "echo", effect: "allow", tool: "echo" }],
  });
  const everything = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
  const url = await new RawProxy(agent, ["--listen", "0", "--", process.execPath, everything]).listeningAt();
  const client = new Client({ name: "client", version: "1" }, { versionNegotiation: { mode: "auto" } });
  const launch = {
    command: process.execPath,
    args: [SAYSO_MCP, "--url", url],
    env: scratchEnvironment(agent.env),
    stderr: "ignore",
  };
  await client.connect(new StdioClientTransport(launch));
  expect(client.getNegotiatedProtocolVersion()).toBe("2025-11-25");
  expect(textOf(await client.callTool({ name: "echo", arguments: { message: "hi" } }))).toBe("Echo: hi");
  await client.close();
});
