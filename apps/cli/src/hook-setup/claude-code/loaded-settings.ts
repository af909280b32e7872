// Claude Code drops a settings file whole, hooks included, for one fault, and `claude -p` does not say so.
import { claudeCodeSettings, type SettingsFile } from "../../clients/claude-code.ts";
import { parseJsonConfig, readText, strictJsonFault } from "../../clients/config-file.ts";
import { type Machine, shortPath } from "../../clients/machine.ts";
import { type Finding, gap, warning } from "../../shared/findings.ts";
import type { InstallScope } from "../adapter.ts";
import { askClaudeCode, type SettingsFault, type SettingsText } from "./ask-client.ts";
import { mistypedSettings } from "./setting-types.ts";

export interface LoadedSettings {
  /** Those that Claude Code loads, strongest first. */
  files: SettingsFile[];
  dropped: SettingsFile[];
  findings: Finding[];
}

const UNCHECKED = warning(
  "settings_unchecked",
  "Claude Code could not be asked whether it loads its settings, so only their syntax and best-known keys were checked.",
  "Put `claude` on the PATH, or set SAYSO_CLAUDE_CODE to its full path.",
);

/** `draft` stands in for a file that is about to be written. */
export function loadedSettings(machine: Machine, draft?: SettingsText): LoadedSettings {
  const all = claudeCodeSettings(machine).files.filter(({ file }) => file !== draft?.file);
  if (draft) all.push({ ...draft, settings: parseJsonConfig(draft.file, draft.text) });
  // Judged as saved, so that the line and column are those that the user sees.
  const malformed = all.flatMap(({ file }): SettingsFault[] => {
    const problem = strictJsonFault(readText(file) ?? "");
    return problem ? [{ file, problem }] : [];
  });
  // A managed file with one bad value loses only that value.
  const wellFormed = all.filter(
    ({ file, scope }) => scope !== "managed" && !malformed.some((fault) => fault.file === file),
  );
  const texts = wellFormed.map(({ file, scope }) =>
    file === draft?.file ? draft : { file, scope: scope as InstallScope, text: readText(file) ?? "" },
  );
  const answer = texts.length > 0 ? askClaudeCode(texts, machine) : [];
  const mistyped =
    answer ??
    wellFormed.flatMap(({ file, settings }) => mistypedSettings(settings).map((problem) => ({ file, problem })));

  const faults = [...malformed, ...mistyped];
  const dropped = all.filter(({ file }) => faults.some((fault) => fault.file === file));
  const findings = faults.map(({ file, problem }) =>
    gap(
      "settings_not_loaded",
      `Claude Code will not load ${shortPath(machine, file)}, nor any hook in it. ${problem.replace(/\.?$/, ".")}`,
      "Mend that in the file.",
      file,
    ),
  );
  return {
    files: all.filter((file) => !dropped.includes(file)),
    dropped,
    findings: answer ? findings : [...findings, UNCHECKED],
  };
}
