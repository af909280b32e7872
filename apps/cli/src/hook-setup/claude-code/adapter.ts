import { claudeCode } from "../../clients/anthropic.ts";
import { claudeCodeSettings, claudeCodeSettingsFile } from "../../clients/claude-code.ts";
import { toolPrefix } from "../../hook/tool-use.ts";
import type { HookAdapter } from "../adapter.ts";
import { addGroups, ourHandlers, removeGroups } from "../hook-groups.ts";
import { checkHooks } from "./check-hooks.ts";
import { HOOK_EVENTS, handlerFor } from "./handlers.ts";
import { loadedSettings } from "./loaded-settings.ts";
import { checkNativeRules } from "./native-rules.ts";
import { switchesOff } from "./switches.ts";

export const claudeCodeHook: HookAdapter = {
  client: claudeCode,
  fileFor: claudeCodeSettingsFile,
  add: (file, text, program, options) =>
    addGroups(
      file,
      text,
      HOOK_EVENTS.map((event) => [event, { matcher: "*", hooks: [handlerFor(event, program, options)] }]),
    ),
  remove: (file, text) => removeGroups(file, text, HOOK_EVENTS),
  installedIn: (machine) =>
    claudeCodeSettings(machine).files.filter(({ settings }) => ourHandlers(settings, "PreToolUse").length > 0),
  obstacles(machine, scope, text) {
    const { files, findings } = loadedSettings(machine, { file: claudeCodeSettingsFile(machine, scope), scope, text });
    return [...findings, ...switchesOff(machine, files, scope)];
  },
  examine(machine, ownProgram) {
    const { files, dropped, findings } = loadedSettings(machine);
    const hooks = checkHooks({ files, dropped, machine, ownProgram });
    return {
      findings: [...findings, ...hooks.findings],
      isInstalled: hooks.isInstalled,
      settings: files,
      covers: (server) => hooks.covers(`${toolPrefix(server)}any_tool`),
      conflicts: (proxiedServers) => checkNativeRules(files, proxiedServers),
    };
  },
};
