import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import * as sdk from "@modelcontextprotocol/server";
import { startService } from "@sayso/server/testing";
import { SAYSO_MCP, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createConformanceServer } from "./fixtures/conformance-server.js";
import { serveFetch, stopServers } from "./support/http-servers.ts";
import { RawProxy, stopProxies } from "./support/proxy.ts";

/** A shell command that starts @modelcontextprotocol/conformance, which needs Node 22. */
const SUITE = process.env.SAYSO_CONFORMANCE;

function serveBothStyles() {
  const sessions = new Map();
  const modern = sdk.createMcpHandler(() => createConformanceServer(modern.notify));
  return serveFetch(async (request) => {
    const rejected =
      sdk.hostHeaderValidationResponse(request, sdk.localhostAllowedHostnames()) ??
      sdk.originValidationResponse(request, sdk.localhostAllowedOrigins());
    if (rejected) return rejected;
    if (!(await sdk.isLegacyRequest(request))) return modern.fetch(request);
    const id = request.headers.get("mcp-session-id");
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response(null, { status: 404 });
    const transport = new sdk.WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (created) => sessions.set(created, transport),
      onsessionclosed: (closed) => sessions.delete(closed),
    });
    await createConformanceServer().connect(transport);
    return transport.handleRequest(request);
  });
}

/** Scenario → how many of its checks passed, for those that failed none. */
async function passedAt(url) {
  const options = { shell: true, cwd: scratchFolder(), env: scratchEnvironment(), stdio: ["ignore", "pipe", "ignore"] };
  const output = await text(spawn(`${SUITE} server --suite all --url ${url}`, options).stdout);
  const scenarios = [...output.matchAll(/^[✓✗] (\S+): (\d+) passed, (\d+) failed/gm)];
  const passed = scenarios.filter(([, , good, bad]) => good !== "0" && bad === "0");
  return { total: scenarios.length, checks: Object.fromEntries(passed.map(([, name, good]) => [name, Number(good)])) };
}

test.skipIf(!SUITE)("the proxy loses no scenario of the MCP conformance suite", { timeout: 1_800_000 }, async () => {
  const service = await startService();
  onTestFinished(() =>
    stopProxies()
      .then(stopServers)
      .then(() => service.stop()),
  );
  const agent = await (await service.enrolOwner()).createAgent("Suite", {
    name: "All",
    rules: [{ id: "all", effect: "allow", tool: "*" }],
  });
  const url = await serveBothStyles();
  const inner = ["env", ...Object.entries(agent.env).map((pair) => pair.join("=")), process.execPath, SAYSO_MCP];
  const ways = {
    "--listen --url": ["--url", url],
    "--listen -- COMMAND": ["--", process.execPath, join(import.meta.dirname, "fixtures/conformance-server.js")],
    "--listen -- sayso-mcp --url": ["--", ...inner, "--url", url],
  };
  const direct = await passedAt(url);
  const scenarios = Object.keys(direct.checks);
  console.log(`directly: ${scenarios.length} of ${direct.total}`);
  expect(scenarios.length).toBeGreaterThan(25);
  for (const [way, args] of Object.entries(ways)) {
    const proxy = new RawProxy(agent, ["--listen", "0", ...args]);
    const { checks, total } = await passedAt(await proxy.listeningAt());
    await proxy.stop();
    console.log(`${way}: ${Object.keys(checks).length} of ${total}`);
    expect
      .soft(
        scenarios.filter((name) => !checks[name]),
        way,
      )
      .toEqual([]);
  }
});
