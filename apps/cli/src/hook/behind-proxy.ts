import { claudeCodeServers } from "../clients/claude-code.ts";
import { stringsIn, type Table } from "../clients/config-file.ts";
import { type Machine, thisMachine } from "../clients/machine.ts";
import { expandVariables, proxyLaunch } from "../clients/proxied.ts";
import { claudePid, isProxyRunning } from "./running-proxies.ts";
import { projectFolder, type ToolUse, toolPrefix } from "./tool-use.ts";

const SCOPE_BY_SOURCE = new Map([
  ["local", "local"],
  ["project", "project"],
  ["user", "user"],
  ["enterprise", "managed"],
]);

function isProxy(entry: Table, machine: Machine, clientPid: number | undefined): boolean {
  const launch = proxyLaunch(entry, machine);
  if (launch?.found !== "sayso") return false;
  const args = stringsIn(entry.args).map((arg) => expandVariables(arg, machine));
  return clientPid === undefined || isProxyRunning(clientPid, args.slice(launch.skip));
}

/** Whether the proxy will judge this MCP call. In doubt, no: being asked twice is better than not at all. */
export function isBehindProxy(use: ToolUse, sessionId: string | undefined): boolean {
  const machine = thisMachine({ cwd: projectFolder(use) });
  const { servers, unreadable } = claudeCodeServers(machine);
  const { server: running } = use;
  // A server from `--mcp-config` or a plugin can take the name of one in these files, so the source must match too.
  const candidates = servers.filter(({ name, scope, disabled, shadowed }) =>
    running
      ? name === running.name && scope === SCOPE_BY_SOURCE.get(running.source)
      : use.name.startsWith(toolPrefix(name)) && !disabled && !shadowed,
  );
  return (
    unreadable.length === 0 &&
    candidates.length > 0 &&
    candidates.every(({ entry }) => isProxy(entry, machine, claudePid(sessionId)))
  );
}
