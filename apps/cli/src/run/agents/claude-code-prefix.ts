// Claude Code runs shell lines that pass no hook: other hooks, and a skill's own lines. `npm run lint` there runs what
// the agent wrote, and the agent can write a skill. Each of them is handed to this script first.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SaysoError } from "@sayso/protocol";
import { claudeCodeServers, claudeCodeSettings, type SettingsFile } from "../../clients/claude-code.ts";
import { isTable, stringsIn } from "../../clients/config-file.ts";
import type { Machine } from "../../clients/machine.ts";
import { expandVariables, proxyLaunch } from "../../clients/proxied.ts";
import { isFromProject } from "../../clients/servers.ts";
import { readHookCommand } from "../../hook-setup/command-line.ts";
import { shellLine } from "../../shared/words.ts";
import type { Launch } from "./agent.ts";

/** The lines of an installed Sayso hook. The run's own takes its place, and in the sandbox it would block every call. */
function installedHooks(value: unknown): string[] {
  if (isTable(value) && typeof value.command === "string") return readHookCommand(value) ? [value.command] : [];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(installedHooks) : [];
}

/** The lines of the project's MCP servers, without quotes. The proxy must stay outside, since it needs the key. */
function projectServers(machine: Machine): string[] {
  return claudeCodeServers(machine)
    .servers.filter(
      ({ scope, entry }) => scope === "project" && typeof entry.command === "string" && !proxyLaunch(entry, machine),
    )
    .map(({ entry }) => [String(entry.command), ...stringsIn(entry.args)].map((word) => expandVariables(word, machine)))
    .map((words) => words.join(" ").replace(/['"\\]/g, ""));
}

/**
 * Outside stay Sayso's hooks, a relay that Sayso expects, and what started before the first call, such as the user's
 * MCP servers. `contained` is the lines that never do. Gives the script's path.
 */
export function writeShellPrefix(
  { folder, machine, expected }: Launch,
  contain: string[],
  lines: { own: string[]; contained: string[] },
): string {
  const anyOf = (texts: string[]): string => texts.map((text) => shellLine([text])).join("|") || "''";
  const state = join(folder, "prefix");
  mkdirSync(state);
  const script = `#!/bin/sh
state=${shellLine([state])}
outside() { exec ${machine.env.CLAUDE_CODE_SHELL_PREFIX || '"$shell" -c'} "$1"; }
# The line's last step would save its folder where the sandbox cannot write.
inside() { exec ${shellLine(contain)} bash -c "\${1% && pwd -P >|*}"; }
case $SHELL in (*/zsh) shell=$SHELL;; (*) shell=bash;; esac
case $1 in
  (${anyOf(lines.own)}) : > "$state/begun"; shell=sh; outside "$1";;
  (${anyOf(installedHooks(claudeCodeSettings(machine).files))}) exit 0;;
  (${anyOf(lines.contained)}) inside "$1";;
esac
for relay in ${shellLine([expected])}/*; do
  case $1 in (*" line \${relay##*/};"*) [ -e "$relay" ] && outside "$1";; esac
done
case $(printf %s "$1" | tr -d '\\047\\042\\134') in (${anyOf(projectServers(machine))}) inside "$1";; esac
early=$state/$(printf %s "$1" | sha256sum | cut -c1-64)
[ -e "$state/begun" ] || : > "$early"
[ -f "$early" ] && outside "$1"
inside "$1"
`;
  const path = join(folder, "shell-prefix");
  writeFileSync(path, script, { mode: 0o700 });
  return path;
}

function startsProgram(value: unknown): boolean {
  if (isTable(value) && Array.isArray(value.args)) return !readHookCommand(value);
  return typeof value === "object" && value !== null && Object.values(value).some(startsProgram);
}

/** A hook with `args` is started with no shell, and so with no prefix. */
export function refuseUnprefixedHooks(files: SettingsFile[]): void {
  const found = files.find(({ scope, settings }) => isFromProject(scope) && startsProgram(settings.hooks));
  if (!found) return;
  const why = 'has a hook with "args", which would run outside the sandbox. Write it as one "command" line.';
  throw new SaysoError("hooks_disabled", `${found.file} ${why}`);
}
