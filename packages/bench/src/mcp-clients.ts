import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { SAYSO_MCP, scratchEnvironment, type TestAgent } from "@sayso/testkit";
import { timed } from "./figures.ts";
import { afterMeasure, benchFile } from "./stage.ts";

export function everythingServer(): string[] {
  return [benchFile("node_modules/@modelcontextprotocol/server-everything/dist/index.js"), "stdio"];
}

/** Connects the official client to a Node program, and gives a function that times one `echo` through it. */
export async function echoThrough(
  args: string[],
  env: Record<string, string> = {},
): Promise<(message: string) => Promise<number>> {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: scratchEnvironment(env), stderr: "ignore" }),
  );
  afterMeasure(() => client.close());
  return (message) =>
    timed(async () => {
      const result = await client.callTool({ name: "echo", arguments: { message } });
      if (result.isError) throw new Error(JSON.stringify(result).slice(0, 300));
    });
}

export function echoThroughSayso(agent: TestAgent): ReturnType<typeof echoThrough> {
  return echoThrough([SAYSO_MCP, "--name", "everything", "--", process.execPath, ...everythingServer()], agent.env);
}
