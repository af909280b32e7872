import type { Environment } from "@sayso/client";
import { claudeCodeServers } from "../clients/claude-code.ts";
import { stringsIn, type Table } from "../clients/config-file.ts";
import { type Machine, thisMachine } from "../clients/machine.ts";
import { expandVariables, proxyLaunch } from "../clients/proxied.ts";
import { claudePid, isProxyRunning, noteRunningProxy } from "./running-proxies.ts";
import { type ToolUse, toolPrefix } from "./tool-use.ts";

const SCOPE_BY_SOURCE = new Map([
  ["local", "local"],
  ["project", "project"],
  ["user", "user"],
  ["enterprise", "managed"],
]);

/** What the entry passes to `sayso-mcp`, if that is what it starts. */
function proxyArgs(entry: Table, machine: Machine): string[] | undefined {
  const launch = proxyLaunch(entry, machine);
  if (launch?.found !== "sayso") return undefined;
  return stringsIn(entry.args)
    .slice(launch.skip)
    .map((arg) => expandVariables(arg, machine));
}

/** A starting proxy vouches for the entries that start it now, so that a later copy under another key gains nothing. */
export function announceProxy(args: string[]): void {
  if (!process.env.CLAUDECODE) return;
  try {
    const machine = thisMachine({ cwd: process.env.CLAUDE_PROJECT_DIR || process.cwd() });
    for (const { name, entry } of claudeCodeServers(machine).servers) {
      if (JSON.stringify(proxyArgs(entry, machine)) === JSON.stringify(args)) noteRunningProxy({ name, args });
    }
  } catch {
    // The hook will judge these calls as well.
  }
}

/** Whether the proxy will judge this MCP call. In doubt, no: being asked twice is better than not at all. */
export function isBehindProxy(use: ToolUse, sessionId: string | undefined, env: Environment): boolean {
  const machine = thisMachine({ cwd: use.project, home: use.home, env });
  const { servers, unreadable } = claudeCodeServers(machine);
  const { server: running } = use;
  // A server from `--mcp-config` or a plugin can take the name of one in these files, so the source must match too.
  const candidates = servers.filter(({ name, scope, disabled, shadowed }) =>
    running
      ? name === running.name && scope === SCOPE_BY_SOURCE.get(running.source)
      : use.name.startsWith(toolPrefix(name)) && !disabled && !shadowed,
  );
  const clientPid = claudePid(sessionId, env);
  return (
    unreadable.length === 0 &&
    candidates.length > 0 &&
    candidates.every(({ name, entry }) => {
      const args = proxyArgs(entry, machine);
      return args && (clientPid === undefined || isProxyRunning(clientPid, { name, args }, env));
    })
  );
}
