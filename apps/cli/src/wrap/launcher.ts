import { realpathSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../clients/find-program.ts";
import type { Machine } from "../clients/machine.ts";
import { isSaysoProgram } from "../clients/proxied.ts";
import type { Scope } from "../clients/servers.ts";

export type Launcher = [command: string, ...args: string[]];

/** Prefers the link on PATH, which outlasts an upgrade of Node, unless it is one that fnm makes for a single shell. */
function nodeProgram(machine: Machine): string {
  const onPath = findProgram("node", machine);
  const lasts = onPath && !onPath.includes("fnm_multishells") && realpathSync(onPath) === process.execPath;
  return lasts ? onPath : process.execPath;
}

/**
 * A project's file is shared, so it gets the bare name where that works. Other files get whole paths, because a
 * desktop program does not have the shell's PATH, and on Windows cannot start npm's batch file.
 */
export function proxyLauncher(scope: Scope, machine: Machine, programFolder: string): Launcher {
  const portable = scope === "project" && machine.platform !== "win32";
  if (portable && isSaysoProgram(findProgram("sayso-mcp", machine), "sayso-mcp")) return ["sayso-mcp"];
  return [nodeProgram(machine), join(programFolder, "sayso-mcp.cjs")];
}
