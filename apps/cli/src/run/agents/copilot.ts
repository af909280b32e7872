import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSettingsFiles, type SettingsPlace } from "../../clients/config-file.ts";
import { pathsIn } from "../../clients/folders.ts";
import { copilot, copilotFolder, projectFolders } from "../../clients/terminals.ts";
import { commandHookAdapter } from "../../hook-setup/command-hook.ts";
import { copilotHook, copilotSettingsFiles, copilotSwitchesOff } from "../../hook-setup/copilot.ts";
import type { RunAdapter } from "./agent.ts";
import { ELSEWHERE, OTHER_FOLDER, refuseFlags, refuseGaps, refuseProjectHooks } from "./refusals.ts";
import { valuesOf } from "./words.ts";

const REFUSED_FLAGS = new Map([
  ["--connect", ELSEWHERE],
  ["--cloud", ELSEWHERE],
  ["-C", OTHER_FOLDER],
]);

export const copilotRun: RunAdapter = {
  id: copilot.id,
  programs: ["copilot"],
  settings: (machine) => [copilotFolder(machine)],

  prepare(launch) {
    const { args, machine, program, gate, timeout, folder } = launch;
    refuseFlags(args, REFUSED_FLAGS);
    refuseGaps(copilotSwitchesOff(machine));
    const hookFiles = projectFolders(machine)
      .flatMap((above) => pathsIn(join(above, ".github", "hooks"), []))
      .map((file): SettingsPlace => ["project", file]);
    refuseProjectHooks(launch, readSettingsFiles([...hookFiles, ...copilotSettingsFiles(machine)]));
    const hooks = join(folder, "hooks.json");
    writeFileSync(
      hooks,
      commandHookAdapter(copilotHook).add(hooks, "", program, { timeout, keepPrompts: false, gate }),
    );
    writeFileSync(join(folder, "plugin.json"), JSON.stringify({ name: "sayso" }));
    return { args: ["--plugin-dir", folder, ...args], env: {} };
  },

  taskIn: (args) => valuesOf(args, "-p", "--prompt", "-i", "--interactive")[0],
};
