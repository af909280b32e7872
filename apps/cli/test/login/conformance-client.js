// The "client" that the conformance suite starts: sayso-mcp, and a person who does as its messages say.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

const [program, url] = process.argv.slice(2);
const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = "{}" } = process.env;
const { client_id, client_secret = "", private_key_pem } = JSON.parse(context);
const HOME = mkdtempSync(join(process.env.HOME, "scenario-"));
const start = (args) =>
  spawn(process.execPath, [program, ...args], {
    env: { ...process.env, HOME, SAYSO_OAUTH_CLIENT_SECRET: client_secret },
    stdio: ["pipe", "pipe", "inherit"],
  });

const flags = client_id ? ["--client-id", client_id] : [];
if (scenario.includes("client-credentials")) flags.push("--client-credentials");
if (scenario.endsWith("cimd")) flags.push("--client-id", "https://conformance-test.local/client-metadata.json");
if (private_key_pem) {
  writeFileSync(join(HOME, "key.pem"), private_key_pem);
  flags.push("--private-key", join(HOME, "key.pem"));
}

async function signIn(scope) {
  const login = start(["login", url, ...flags, ...(scope ? ["--scope", scope] : [])]);
  createInterface({ input: login.stdout }).on("line", async (line) => {
    if (!line.startsWith("  http")) return;
    const { headers } = await fetch(line.trim(), { redirect: "manual" });
    login.stdin.write(`${headers.get("location")}\n`);
  });
  const [code] = await once(login, "close");
  if (code !== 0) process.exit(code);
}

const proxy = start(["--name", "test", "--url", url]);
const answers = createInterface({ input: proxy.stdout })[Symbol.asyncIterator]();
const send = (message) => proxy.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
let [id, signIns] = [0, 0];

async function request(method, params) {
  send({ id: ++id, method, params });
  const { result, error } = JSON.parse((await answers.next()).value);
  if (result && !result.isError) return;
  const advice = /`sayso-mcp login \S+(?: --scope '?([^'`]+))?/.exec(error?.message);
  if (!advice || ++signIns > 3) throw new Error(JSON.stringify(error ?? result));
  await signIn(advice[1]);
  return request(method, params);
}

const clientInfo = { name: "person", version: "1" };
const isModern = process.env.MCP_CONFORMANCE_PROTOCOL_VERSION >= "2026";
const _meta = isModern
  ? {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientCapabilities": {},
      "io.modelcontextprotocol/clientInfo": clientInfo,
    }
  : undefined;
if (!isModern) {
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
}
await request("tools/list", { _meta });
await request("tools/call", { name: "test-tool", arguments: {}, _meta });
proxy.stdin.end();
