import { parseArgs } from "node:util";
import { searchOf } from "../clients/flags.ts";
import { REWRITE_FLAGS, REWRITE_USAGE, rewriteServers } from "../wrap/rewrite.ts";
import { unwrapServer } from "./unwrap-server.ts";

export const usage = `Usage: sayso unwrap [SERVER…]

Takes MCP servers out from behind the proxy: those named, or all. It shows the change first and keeps a backup.

${REWRITE_USAGE}`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals: names } = parseArgs({ args, options: REWRITE_FLAGS, allowPositionals: true });
  return (await rewriteServers(unwrapServer, { ...searchOf(values), names }, values, "Not behind the proxy.")).code;
}
