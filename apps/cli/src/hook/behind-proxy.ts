import { claudeCodeServers } from "../clients/claude-code.ts";
import { thisMachine } from "../clients/machine.ts";
import { runsProxy } from "../clients/proxied.ts";
import { projectFolder, type ToolUse, toolPrefix } from "./tool-use.ts";

const SCOPE_BY_SOURCE = new Map([
  ["local", "local"],
  ["project", "project"],
  ["user", "user"],
  ["enterprise", "managed"],
]);

/** Whether the proxy will judge this MCP call. In doubt, no: being asked twice is better than not at all. */
export function isBehindProxy(use: ToolUse): boolean {
  const machine = thisMachine({ cwd: projectFolder(use) });
  const { servers, unreadable } = claudeCodeServers(machine);
  const { server: running } = use;
  // A server from `--mcp-config` or a plugin can take the name of one in these files, so the source must match too.
  const candidates = servers.filter(({ name, scope, disabled, shadowed }) =>
    running
      ? name === running.name && scope === SCOPE_BY_SOURCE.get(running.source)
      : use.name.startsWith(toolPrefix(name)) && !disabled && !shadowed,
  );
  return unreadable.length === 0 && candidates.length > 0 && candidates.every(({ entry }) => runsProxy(entry, machine));
}
