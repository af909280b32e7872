import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  readConfig,
  readSettingsFiles,
  strictJsonFault,
  stringsIn,
  strongest,
  valueAt,
} from "../clients/config-file.ts";
import { foldersUpFrom, type Machine } from "../clients/machine.ts";
import { gemini, geminiFolder, geminiSettingsFiles } from "../clients/terminals.ts";
import { type Finding, gap, warning } from "../shared/findings.ts";
import { type CommandHook, NEVER_SECONDS } from "./command-hook.ts";
import { switchedOff } from "./report.ts";

const NAME = "sayso";
const ELSEWHERE = "Gemini CLI trusts this folder. In one that it does not trust, it runs no hook at all.";

/** As Gemini CLI decides it: the longest rule that covers the folder counts. */
function isTrusted(machine: Machine): boolean {
  const { env, cwd } = machine;
  if (env.GEMINI_RESTRICTED_MODE === "true" || env.GEMINI_CLI_TRUST_WORKSPACE === "false") return false;
  if (env.GEMINI_CLI_TRUST_WORKSPACE === "true") return true;
  const own = readSettingsFiles(geminiSettingsFiles(machine).filter(([scope]) => scope !== "project"));
  if (strongest(own, ["security", "folderTrust", "enabled"])?.value === false) return true;
  const rules = readConfig(
    env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(geminiFolder(machine), "trustedFolders.json"),
    [],
  );
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
  const [rule] = Object.entries(rules ?? {})
    .filter(([path, level]) => foldersUpFrom(real(cwd)).includes(real(level === "TRUST_PARENT" ? dirname(path) : path)))
    .sort(([one], [other]) => other.length - one.length);
  return rule?.[1] === "TRUST_FOLDER" || rule?.[1] === "TRUST_PARENT";
}

export function geminiSwitchesOff(machine: Machine): Finding[] {
  const files = readSettingsFiles(geminiSettingsFiles(machine));
  const enabled = strongest(files, ["hooksConfig", "enabled"]);
  const disabling = files.filter(({ settings }) =>
    stringsIn(valueAt(settings, ["hooksConfig", "disabled"])).some((name) => name.includes(NAME)),
  );
  const distrust = "Gemini CLI runs no hook in this folder, since it does not trust it.";
  return [
    ...(enabled && enabled.value !== true ? [switchedOff("hooksConfig.enabled", "Remove it.", enabled.file)] : []),
    ...disabling.map(({ file }) => switchedOff("hooksConfig.disabled", `Take "${NAME}" out of it.`, file)),
    ...(isTrusted(machine)
      ? []
      : [gap("folder_untrusted", distrust, "Trust the folder in Gemini CLI, or set GEMINI_CLI_TRUST_WORKSPACE=true.")]),
  ];
}

export const geminiHook: CommandHook = {
  client: gemini,
  folder: geminiFolder,
  files: (machine) => [
    { scope: "user", file: join(geminiFolder(machine), "settings.json") },
    { scope: "project", file: join(machine.cwd, ".gemini", "settings.json") },
  ],
  entries: ({ gating, plain }) => ({
    BeforeTool: { hooks: [{ type: "command", name: NAME, command: gating, timeout: NEVER_SECONDS * 1000 }] },
    AfterTool: { hooks: [{ type: "command", name: `${NAME}-outcome`, command: plain }] },
  }),
  gatingEvents: ["BeforeTool"],
  outlasts: ({ timeout }) => timeout === NEVER_SECONDS * 1000,
  syntaxFault: (text) => strictJsonFault(text, { comments: true, byteOrderMark: false }),
  switchesOff: geminiSwitchesOff,
  holes: (machine) => (isTrusted(machine) ? [warning("untrusted_folders", ELSEWHERE)] : []),
};
