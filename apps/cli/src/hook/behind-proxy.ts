import type { Environment } from "@sayso/client";
import { CLIENT_TOOLS } from "@sayso/mandate/tools";
import { claudeCodeServers } from "../clients/claude-code.ts";
import type { Client } from "../clients/client.ts";
import { stringsIn, type Table } from "../clients/config-file.ts";
import { type Machine, thisMachine } from "../clients/machine.ts";
import { expandVariables, proxyLaunch, runsProxy } from "../clients/proxied.ts";
import { claudePid, isProxyRunning, noteRunningProxy } from "./running-proxies.ts";
import { type ToolUse, toolOfServer, toolPrefix } from "./tool-use.ts";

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

const machineOf = ({ project, home }: ToolUse, env: Environment): Machine => thisMachine({ cwd: project, home, env });

/** Codex writes `_` for every other sign in a server's name. */
const inWordLetters = (name: string): string => name.replace(/\W/g, "_");

/** As `isBehindProxy`, for a client that says nothing of how it started a server, so that its settings are believed. */
export function isProxiedIn(client: Client, use: ToolUse, env: Environment): boolean {
  if (!use.name.startsWith("mcp__")) return false;
  const machine = machineOf(use, env);
  const { servers, unreadable } = client.read(machine);
  const named = servers.filter(
    ({ name, disabled }) => !disabled && inWordLetters(use.name).startsWith(inWordLetters(toolPrefix(name))),
  );
  return unreadable.length === 0 && named.length > 0 && named.every(({ entry }) => runsProxy(entry, machine));
}

/** For a client that calls an MCP tool SERVER, a separator and TOOL. A name that no server explains stays as it is. */
export function withServerFrom(
  client: Client,
  separator: string,
  use: ToolUse,
  env: Environment,
  ownServers: string[] = [],
): ToolUse {
  if (!use.name.includes(separator) || Object.hasOwn(CLIENT_TOOLS[client.id] ?? {}, use.name)) return use;
  const names = new Set([...ownServers, ...client.read(machineOf(use, env)).servers.map(({ name }) => name)]);
  const [server, ...others] = [...names].filter((name) =>
    use.name.startsWith(name.replace(/[^\w-]/g, "_") + separator),
  );
  if (server === undefined || others.length > 0) return use;
  return { ...use, ...toolOfServer(server, use.name.slice(server.length + separator.length)) };
}
