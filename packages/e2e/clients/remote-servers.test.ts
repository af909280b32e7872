// Remote servers that the real Claude Code can use, before `sayso wrap` and after it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runSayso, ServiceProcess, scratchFolder } from "@sayso/testkit";
import { afterAll, expect, test } from "vitest";
import { oauthServer, saysoMcp } from "../../../apps/cli/test/login/oauth-server.ts";
import { serve, stopServers } from "../../../apps/cli/test/proxy/support/http-servers.ts";
import { sseServer } from "../../../apps/cli/test/proxy/support/sse-server.ts";
import { runClaudeCode } from "./claude-code.ts";

const service = await ServiceProcess.launch();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Noter", {
  name: "Notes",
  rules: [{ id: "n", effect: "allow", server: "notes", tool: ["add", "read"] }],
});
afterAll(() => {
  stopServers();
  return service.stop();
});

function answerTo({ id, method, params }) {
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "notes", version: "1" },
    },
    "tools/list": { tools: [{ name: "add", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "Added." }] },
  }[method];
  return JSON.stringify({
    jsonrpc: "2.0",
    id,
    ...(result ? { result } : { error: { code: -32601, message: method } }),
  });
}

async function expectToWorkBothWays(notes) {
  const [HOME, cwd] = [scratchFolder(), scratchFolder()];
  const env = { ...agent.env, HOME };
  writeFileSync(join(HOME, ".claude.json"), JSON.stringify({ mcpServers: { notes } }));
  const add = () =>
    runClaudeCode({ tool: "mcp__notes__add", input: {}, cwd, env, args: ["--allowedTools", "mcp__notes"] });
  expect((await add()).told).toContain("Added.");
  await runSayso(["wrap", "--client", "claude-code", "--system-root", scratchFolder()], { env, cwd });
  expect(readFileSync(join(HOME, ".claude.json"), "utf8")).toContain("sayso-mcp");
  expect((await add()).told).toContain("Added.");
}

test("one that wants a User-Agent, redirects, and has an empty header", async () => {
  const teams = [];
  const url = await serve(({ url, method, headers }, response, body) => {
    if (!headers["user-agent"]) return response.writeHead(403).end();
    if (url === "/mcp") return response.writeHead(307, { location: "/mcp/" }).end();
    if (method !== "POST") return response.writeHead(405).end();
    const message = JSON.parse(body);
    if (message.method === "tools/call") teams.push(headers["x-team"]);
    if (message.id === undefined) return response.writeHead(202).end();
    response.writeHead(200, { "content-type": "application/json" }).end(answerTo(message));
  });
  await expectToWorkBothWays({ type: "http", url, headers: { "X-Team": `\${TEAM:-}` } });
  expect(teams).toEqual(["", ""]);
});

test("one on the older SSE transport, and one with a sign-in, work once they are wrapped", async () => {
  const [old, locked, HOME, cwd] = [await sseServer(), await oauthServer(), scratchFolder(), scratchFolder()];
  const env = { ...agent.env, HOME };
  const call = {
    tool: "mcp__notes__read",
    input: { how: "wrapped" },
    cwd,
    env,
    args: ["--allowedTools", "mcp__notes"],
  };
  await saysoMcp(["login", locked.url], env);
  for (const notes of [
    { type: "sse", url: old.url },
    { type: "http", url: locked.url, oauth: { scopes: "read" } },
  ]) {
    writeFileSync(join(HOME, ".claude.json"), JSON.stringify({ mcpServers: { notes } }));
    await runSayso(["wrap", "--client", "claude-code", "--system-root", scratchFolder()], { env, cwd });
    expect(readFileSync(join(HOME, ".claude.json"), "utf8")).toContain("sayso-mcp");
    await runClaudeCode(call);
  }
  expect([old.ran, locked.ran]).toEqual([["wrapped"], ["wrapped"]]);
});
