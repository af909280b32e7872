import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SAYSO_MCP, scratchFolder, startProgram } from "@sayso/testkit";
import { expect, vi } from "vitest";

export const MOCK = [process.execPath, join(import.meta.dirname, "../fixtures/mock-server.js")];
export const SDK_SERVER = [process.execPath, join(import.meta.dirname, "../fixtures/sdk-server.js")];

export const MANDATE = {
  name: "Test",
  rules: [
    { id: "read", effect: "allow", server: "test", tool: ["read", "constructor"] },
    { id: "erase", effect: "deny", tool: "erase" },
  ],
};

export const MODERN = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** Unlike `expect.poll`, it also works in hooks and in concurrent tests. */
export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

export const textOf = (result) => result.content.map(({ text }) => text).join("\n");

/** Waits for the open request whose call holds this text. */
export async function requestFor(owner, agent, text = "") {
  const find = async () =>
    (await owner.pending()).find(
      (request) => request.agent.id === agent.id && JSON.stringify(request.call).includes(text),
    );
  await eventually(async () => expect(await find()).toMatchObject({ callerWaiting: true }));
  return find();
}

export function recording() {
  const file = join(scratchFolder(), "record");
  writeFileSync(file, "");
  const text = () => readFileSync(file, "utf8");
  return {
    env: { RECORD: file },
    text,
    messages: () =>
      text()
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
  };
}

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // In a container nobody may be there to reap it.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const running = new Set();

export const stopProxies = () => Promise.all([...running].map((proxy) => proxy.stop()));

/** The built `sayso-mcp`, with a client that writes raw bytes. */
export class RawProxy {
  server = recording();
  lines = [];
  messages = [];
  stderr = "";
  lastId = 1000;

  constructor(agent, args = ["--", ...MOCK], env = {}, program = SAYSO_MCP) {
    const variables = { ...agent.env, SAYSO_HOLD_MAX_S: "100", ...this.server.env, ...env };
    this.child = startProgram(program, ["--name", "test", ...args], { env: variables });
    this.exited = once(this.child, "close").then(([code]) => running.delete(this) && code);
    running.add(this);
    let rest = "";
    this.child.stdin.on("error", () => {});
    this.child.stderr.on("data", (chunk) => {
      this.stderr += chunk;
    });
    this.child.stdout.setEncoding("utf8").on("data", (chunk) => {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      this.lines.push(...lines);
      this.messages.push(...lines.map((line) => JSON.parse(line)));
    });
  }

  write(line) {
    this.child.stdin.write(Buffer.concat([Buffer.from(line), Buffer.from("\n")]));
  }

  send(message) {
    this.write(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }

  answersTo(id) {
    return this.messages.filter((message) => message.id === id && !message.method);
  }

  async answerTo(id) {
    await eventually(() => expect(this.answersTo(id)).not.toHaveLength(0));
    return this.answersTo(id)[0];
  }

  request(method, params, id = ++this.lastId) {
    this.send({ id, method, params });
    return this.answerTo(id);
  }

  async call(name, args, more = {}) {
    const { result, error } = await this.request("tools/call", { name, arguments: args, ...more });
    return result ?? error;
  }

  /** The tool calls that reached the server. */
  ran(name) {
    return this.server.messages().filter(({ method, params }) => method === "tools/call" && params.name === name);
  }

  async listeningAt() {
    await eventually(() => expect(this.stderr).toContain("Listening on"));
    return /Listening on (\S+)/.exec(this.stderr)[1];
  }

  stop() {
    this.child.kill();
    return this.exited;
  }
}
