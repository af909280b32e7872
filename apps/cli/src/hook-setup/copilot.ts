import { join } from "node:path";
import { readSettingsFiles, type SettingsPlace, strictJsonFault } from "../clients/config-file.ts";
import type { Machine } from "../clients/machine.ts";
import { copilot, copilotFolder, projectFolders } from "../clients/terminals.ts";
import { type Finding, warning } from "../shared/findings.ts";
import { type CommandHook, NEVER_SECONDS } from "./command-hook.ts";
import { switchedOff } from "./report.ts";

const PROJECT_TRUST = "Copilot CLI skips a project's hook, and says nothing, until the folder is trusted.";

/** It reads a project's settings for Claude Code as well as its own. */
export function copilotSettingsFiles(machine: Machine): SettingsPlace[] {
  const inProject = projectFolders(machine)
    .flatMap((folder) => [join(folder, ".github", "copilot"), join(folder, ".claude")])
    .filter((folder) => folder !== join(machine.home, ".claude"))
    .flatMap((folder) => [join(folder, "settings.local.json"), join(folder, "settings.json")]);
  return [
    ...inProject.map((file): SettingsPlace => ["project", file]),
    ...["settings.json", "config.json"].map((name): SettingsPlace => ["user", join(copilotFolder(machine), name)]),
  ];
}

/** In doubt, a switch counts. */
export function copilotSwitchesOff(machine: Machine): Finding[] {
  return readSettingsFiles(copilotSettingsFiles(machine))
    .filter(({ settings }) => settings.disableAllHooks)
    .map(({ file }) => switchedOff("disableAllHooks", "Remove that setting.", file));
}

export const copilotHook: CommandHook = {
  client: copilot,
  folder: copilotFolder,
  files: (machine) => [
    { scope: "user", file: join(copilotFolder(machine), "hooks", "sayso.json") },
    { scope: "project", file: join(projectFolders(machine).at(-1) ?? machine.cwd, ".github", "hooks", "sayso.json") },
  ],
  isVersioned: true,
  entries: ({ gating, plain }) => ({
    preToolUse: { type: "command", bash: gating, timeoutSec: NEVER_SECONDS },
    postToolUse: { type: "command", bash: plain },
    postToolUseFailure: { type: "command", bash: plain },
  }),
  gatingEvents: ["preToolUse"],
  outlasts: ({ timeoutSec }) => timeoutSec === NEVER_SECONDS,
  syntaxFault: (text) => strictJsonFault(text, { byteOrderMark: false }),
  switchesOff: (machine, { scope, file }) => [
    ...copilotSwitchesOff(machine),
    ...(scope === "project" ? [warning("needs_trust", PROJECT_TRUST, "Install it for the user instead.", file)] : []),
  ],
  holes: () => [],
};
