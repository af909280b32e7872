import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { TestPerson } from "@sayso/testkit";
import { expect, onTestFinished } from "vitest";

export const execute = promisify(execFile);

export const EVERYTHING = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);

export const ECHO_MANDATE = {
  name: "Echo",
  rules: [
    { id: "routine", effect: "allow", tool: "echo", when: [{ arg: "message", equals: "routine" }] },
    { id: "forbidden", effect: "deny", tool: "echo", when: [{ arg: "message", equals: "forbidden" }] },
  ],
};

export type Echo = (message: string) => Promise<string>;

/** Starts a server as an MCP client does, for the length of the test. */
export async function connectEcho(server: StdioServerParameters): Promise<Echo> {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ stderr: "ignore", ...server }));
  return async (message) => {
    const { content } = await client.callTool({ name: "echo", arguments: { message } });
    return (content as { text: string }[])[0]?.text ?? "";
  };
}

export async function onlyPendingId(owner: TestPerson): Promise<string> {
  await expect.poll(() => owner.pending()).toHaveLength(1);
  return (await owner.pending())[0]?.id as string;
}

/** One call allowed, one denied, and one held until the owner approves it. */
export async function expectMainJob(echo: Echo, owner: TestPerson): Promise<void> {
  expect(await echo("routine")).toBe("Echo: routine");
  expect(await echo("forbidden")).toMatch(/^Action NOT executed: /);
  const held = echo("unusual");
  await owner.approve(await onlyPendingId(owner));
  expect(await held).toBe("Echo: unusual");
}
