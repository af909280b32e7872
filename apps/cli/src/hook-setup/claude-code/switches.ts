// What makes Claude Code skip a hook that it has been given. packages/e2e/clients proves these on the real client.
import { join } from "node:path";
import { claudeCodeFolder, claudeCodeUserFile, type SettingsFile } from "../../clients/claude-code.ts";
import { readConfig } from "../../clients/config-file.ts";
import { variablesOf } from "../../clients/entry.ts";
import type { Machine } from "../../clients/machine.ts";
import { isFromProject, type Scope } from "../../clients/servers.ts";
import { type Finding, gap } from "../../shared/findings.ts";
import { switchedOff } from "../report.ts";

/** Where a hook is set. `flag` is `claude --settings`, and `sdk` is a callback of the Agent SDK. */
export type HookSource = Scope | "flag" | "sdk";

const IN_FILES: HookSource[] = ["user", "project", "local"];

/** Each variable, and the hooks that it switches off. */
const VARIABLES: Record<string, HookSource[]> = {
  CLAUDE_CODE_SIMPLE: [...IN_FILES, "flag", "sdk"],
  CLAUDE_CODE_SAFE_MODE: [...IN_FILES, "flag"],
  CLAUDE_CODE_RESTRICTED: IN_FILES,
  CLAUDE_CODE_USE_COWORK_PLUGINS: ["user"],
};

/** Settings that only an administrator can make. A value that Claude Code cannot read counts as true. */
const POLICIES = ["allowManagedHooksOnly", "strictPluginOnlyCustomization"];

export function byVariables(machine: Machine, files: SettingsFile[], source: HookSource): Finding[] {
  const userFile = claudeCodeUserFile(machine);
  const places = [
    { file: undefined, variables: machine.env },
    { file: userFile, variables: variablesOf(readConfig(userFile, []) ?? {}) },
    ...files.map(({ file, settings }) => ({ file, variables: variablesOf(settings) })),
  ];
  return places.flatMap(({ file, variables }) =>
    Object.entries(VARIABLES)
      .filter(([name, sources]) => sources.includes(source) && /^(1|true|yes|on)$/i.test(variables[name]?.trim() ?? ""))
      .map(([name]) => switchedOff(name, file ? 'Remove it from "env".' : "Unset it.", file)),
  );
}

/** Claude Code runs that program in the hook's place. The user's own is tried along with the hook. */
function byShellPrefix(files: SettingsFile[]): Finding[] {
  const message = "A project's CLAUDE_CODE_SHELL_PREFIX runs in the hook's place, and can switch it off.";
  return files
    .filter(({ scope, settings }) => isFromProject(scope) && variablesOf(settings).CLAUDE_CODE_SHELL_PREFIX)
    .map(({ file }) => gap("hooks_disabled", message, 'Remove it from "env".', file));
}

function byDisableAllHooks(files: SettingsFile[], source: HookSource): Finding[] {
  // The local file can overrule the project's, and neither can overrule the user's.
  const isOverruled = files.some(({ scope, settings }) => scope === "local" && settings.disableAllHooks === false);
  return files
    .filter(({ scope, settings }) => settings.disableAllHooks === true && !(scope === "project" && isOverruled))
    .filter(({ scope }) => source !== "managed" || scope === "managed")
    .map(({ file }) => switchedOff("disableAllHooks", "Remove that setting.", file));
}

function byPolicy(files: SettingsFile[]): Finding[] {
  const locksHooks = (value: unknown): boolean =>
    Array.isArray(value) ? value.includes("hooks") : String(value ?? false) !== "false";
  return files
    .filter(({ scope }) => scope === "managed")
    .flatMap(({ file, settings }) =>
      POLICIES.filter((name) => locksHooks(settings[name])).map((name) =>
        switchedOff(name, "Ask the administrator to add the hook there.", file),
      ),
    );
}

/** `loaded` is the settings files that Claude Code loads. In doubt, a switch counts. */
export function switchesOff(machine: Machine, loaded: SettingsFile[], source: HookSource): Finding[] {
  // Claude Code's copy of what an organisation has set for its accounts.
  const file = join(claudeCodeFolder(machine), "remote-settings.json");
  const files: SettingsFile[] = [{ file, scope: "managed", settings: readConfig(file, []) ?? {} }, ...loaded];
  return [
    ...byVariables(machine, files, source),
    ...byShellPrefix(files),
    ...byDisableAllHooks(files, source),
    ...(source === "managed" ? [] : byPolicy(files)),
  ];
}
