import { REWRITE_USAGE, rewriteServers } from "../wrap/rewrite.ts";
import { unwrapServer } from "./unwrap-server.ts";

export const usage = `Usage: sayso unwrap [SERVER…]

Takes MCP servers out from behind the proxy: those named, or all. It shows the change first and keeps a backup.

${REWRITE_USAGE}`;

export async function run(args: string[]): Promise<number> {
  return (await rewriteServers(args, unwrapServer, "Not behind the proxy.")).code;
}
