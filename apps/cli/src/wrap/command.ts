import { dirname } from "node:path";
import { readSettings } from "@sayso/client";
import { REWRITE_USAGE, rewriteServers } from "./rewrite.ts";
import { wrapWith } from "./wrap-server.ts";

export const usage = `Usage: sayso wrap [SERVER…]

Puts configured MCP servers behind the proxy: those named, or all of this user's and this project's.
It shows the change first and keeps a backup. No key is written; the proxy uses the one from \`sayso connect\`.

${REWRITE_USAGE}`;

function isConnected(): boolean {
  try {
    return Boolean(readSettings({ ...process.env, SAYSO_KEY: undefined, SAYSO_URL: undefined }));
  } catch {
    return false;
  }
}

export async function run(args: string[]): Promise<number> {
  const { code, written } = await rewriteServers(args, wrapWith(dirname(__dirname)), "Already behind the proxy.");
  if (written && !isConnected())
    console.log("No agent key is saved, and without one every call is blocked. Run `sayso connect`.");
  return code;
}
