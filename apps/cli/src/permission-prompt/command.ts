import { parseArgs } from "node:util";
import { Gate, readSettings } from "@sayso/client";
import { DEFAULT_HOLD_SECONDS } from "../hook/timing.ts";
import { LineReader, writeLine } from "../proxy/messages/lines.ts";
import { LARGEST_CLIENT_MESSAGE, type Message, partsOf } from "../proxy/messages/message.ts";
import { type Rejection, rejectTooLong, screen } from "../proxy/messages/screen.ts";
import type { Connection } from "./approve.ts";
import { PromptServer } from "./server.ts";

export const usage = `Usage: sayso permission-prompt

An MCP server on stdio that answers Claude Code's permission prompts by the agent's mandate:

  claude -p PROMPT --permission-prompt-tool mcp__sayso__approve \\
    --mcp-config '{"mcpServers": {"sayso": {"command": "sayso", "args": ["permission-prompt"]}}}'

It sees only calls that Claude Code would ask about. \`sayso hook\` sees them all.
The key and address come from SAYSO_KEY and SAYSO_URL, or from \`sayso connect\`.
SAYSO_HOLD_MAX_S (300) is how long a held call waits for a person.`;

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  let connection: ReturnType<Connection> | undefined;
  const open: Connection = () => {
    const settings = readSettings();
    return { gate: new Gate(settings), holdSeconds: settings.holdSeconds ?? DEFAULT_HOLD_SECONDS };
  };
  const send = ({ bytes }: Message): void => void writeLine(process.stdout, bytes);
  const server = new PromptServer(() => (connection ??= open()), send);
  const take = (screened: Message | Rejection): void => {
    if ("bytes" in screened) for (const part of partsOf(screened)) server.take(part);
    else if (screened.toClient) send(screened.toClient);
  };
  const lines = new LineReader(LARGEST_CLIENT_MESSAGE, {
    line: (bytes) => bytes.toString().trim() && take(screen(bytes)),
    tooLong: (outline) => take(rejectTooLong(outline)),
  });
  await new Promise((resolve) => {
    process.stdin.on("data", (chunk: Buffer) => lines.push(chunk));
    process.stdin.on("end", resolve).on("error", resolve);
    process.stdout.on("error", resolve);
  });
  process.stdin.destroy();
  server.cancelAll();
  await connection?.gate.close();
  return 0;
}
