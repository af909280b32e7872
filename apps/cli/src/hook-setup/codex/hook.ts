import { join } from "node:path";
import { readConfig, readSettingsFiles, strictJsonFault, strongest, valueAt } from "../../clients/config-file.ts";
import { type Machine, shortPath } from "../../clients/machine.ts";
import { codex, codexFolder, codexSettingsFiles, projectFolders } from "../../clients/terminals.ts";
import { parseTomlConfig } from "../../clients/toml.ts";
import { type Finding, gap, warning } from "../../shared/findings.ts";
import type { CommandHook, HookFileText } from "../command-hook.ts";
import { switchedOff } from "../report.ts";
import { checkTrust, codexReading, trustChanges, trustFile } from "./trust.ts";

function feature(machine: Machine, name: string): ReturnType<typeof strongest> {
  return strongest(readSettingsFiles(codexSettingsFiles(machine), parseTomlConfig), ["features", name]);
}

export function codexPolicies(machine: Machine): Finding[] {
  const file = join(machine.systemRoot, "etc", "codex", "requirements.toml");
  const required = readConfig(file, [], parseTomlConfig);
  const mend = "Ask the administrator to add the hook there.";
  return [
    ...(required?.allow_managed_hooks_only ? [switchedOff("allow_managed_hooks_only", mend, file)] : []),
    ...(valueAt(required, ["features", "hooks"]) === false ? [switchedOff("features.hooks", mend, file)] : []),
  ];
}

function projectTrust(machine: Machine): Finding[] {
  const config = readConfig(trustFile(machine), [], parseTomlConfig);
  const levels = projectFolders(machine).map((folder) => valueAt(config, ["projects", folder, "trust_level"]));
  if (levels.find(Boolean) === "trusted") return [];
  const message = "Codex skips this project's hooks, since it does not trust the folder.";
  return [gap("folder_untrusted", message, "Trust the folder in Codex, or install the hook for the user.")];
}

async function byCodexItself(machine: Machine, { file, text }: HookFileText): Promise<Finding[]> {
  const reading = await codexReading(machine, file, text);
  const unknown =
    "No Codex answered, so it is unknown whether it trusts the hook. It silently skips one that it does not.";
  const mend = "Put `codex` on the PATH or set SAYSO_CODEX to its full path, and install the hook again.";
  if (!reading) return [gap("hook_untrusted", unknown, mend, file)];
  return reading.faults.map((fault) =>
    gap("settings_not_loaded", `Codex will not load ${shortPath(machine, file)}: ${fault}.`, "Mend that.", file),
  );
}

export const codexHook: CommandHook = {
  client: codex,
  folder: codexFolder,
  files: (machine) => [
    { scope: "user", file: join(codexFolder(machine), "hooks.json") },
    { scope: "project", file: join(machine.cwd, ".codex", "hooks.json") },
  ],
  entries: ({ gating, plain }, timeout) => ({
    PreToolUse: {
      matcher: "*",
      hooks: [{ type: "command", command: gating, timeout, onFailure: "block", statusMessage: "Asking Sayso" }],
    },
    PermissionRequest: { matcher: "*", hooks: [{ type: "command", command: plain }] },
    PostToolUse: { matcher: "*", hooks: [{ type: "command", command: plain }] },
  }),
  gatingEvents: ["PreToolUse"],
  outlasts: ({ onFailure, async, timeout: patience = 600 }, timeout) =>
    onFailure === "block" && !async && Number(patience) >= timeout,
  syntaxFault: (text) => strictJsonFault(text, { byteOrderMark: false }),
  async switchesOff(machine, found) {
    const hooks = feature(machine, "hooks") ?? feature(machine, "codex_hooks");
    return [
      ...(hooks?.value === false ? [switchedOff("features.hooks", "Remove that setting.", hooks.file)] : []),
      ...codexPolicies(machine),
      ...(found.scope === "project" ? projectTrust(machine) : []),
      ...(await byCodexItself(machine, found)),
    ];
  },
  unsettled: checkTrust,
  alsoChanges: trustChanges,
  holes(machine) {
    if (feature(machine, "unified_exec_tty")?.value === false) return [];
    const message = "What Codex types into a program that it has started, such as a shell, passes no hook.";
    return [warning("typed_input", message, "codex features disable unified_exec_tty")];
  },
};
