import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { readSettings } from "@sayso/client";
import { searchOf } from "../clients/flags.ts";
import { keepingServersWorking } from "./keep-working.ts";
import { REWRITE_FLAGS, REWRITE_USAGE, rewriteServers } from "./rewrite.ts";
import { wrapWith } from "./wrap-server.ts";

export const usage = `Usage: sayso wrap [SERVER…]

Puts configured MCP servers behind the proxy: those named, or all of this user's and this project's.
It shows the change first and keeps a backup. No key is written; the proxy uses the one from \`sayso connect\`.
A remote server is tried first, and left alone if it does not work behind the proxy.

  --offline            Wrap remote servers without trying them
${REWRITE_USAGE}`;

function isConnected(): boolean {
  try {
    return Boolean(readSettings({ ...process.env, SAYSO_KEY: undefined, SAYSO_URL: undefined }));
  } catch {
    return false;
  }
}

export async function run(args: string[]): Promise<number> {
  const options = { ...REWRITE_FLAGS, offline: { type: "boolean" } } as const;
  const { values, positionals: names } = parseArgs({ args, options, allowPositionals: true });
  const selection = { ...searchOf(values), names };
  const programFolder = dirname(__dirname);
  const wrap = wrapWith(programFolder);
  const planner = values.offline
    ? wrap
    : await keepingServersWorking(wrap, selection, join(programFolder, "sayso-mcp.cjs"));
  const { code, written } = await rewriteServers(planner, selection, values, "Already behind the proxy.");
  if (written && !isConnected())
    console.log("No agent key is saved, and without one every call is blocked. Run `sayso connect`.");
  return code;
}
