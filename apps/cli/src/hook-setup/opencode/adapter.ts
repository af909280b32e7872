import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText, unreadable } from "../../clients/config-file.ts";
import type { Machine } from "../../clients/machine.ts";
import { opencode, opencodeFolder } from "../../clients/terminals.ts";
import { type Finding, gap } from "../../shared/findings.ts";
import type { HookAdapter, HookOptions, InstallScope } from "../adapter.ts";
import { hookFlags, readHookCommand } from "../command-line.ts";
import { type HookFile, installCommand, placeFor, reportOf, switchedOff, trialFindings } from "../report.ts";
import { tryHook } from "../try-hook.ts";
import { isOurPlugin, pluginText, settingsOfPlugin } from "./plugin.ts";

const files = (machine: Machine): HookFile[] => [
  { scope: "user", file: join(opencodeFolder(machine), "plugins", "sayso.js") },
  { scope: "project", file: join(machine.cwd, ".opencode", "plugins", "sayso.js") },
];

const installedIn = (machine: Machine): HookFile[] => files(machine).filter(({ file }) => isOurPlugin(readText(file)));

export function pluginFor(program: string[], options: HookOptions): string {
  const words = [...program, "hook", ...hookFlags({ ...options, client: opencode.id })];
  return pluginText({ words, timeout: options.timeout });
}

export function opencodeSwitchesOff({ env }: Machine, scope: InstallScope): Finding[] {
  return ["OPENCODE_PURE", ...(scope === "project" ? ["OPENCODE_DISABLE_PROJECT_CONFIG"] : [])]
    .filter((name) => /^(1|true)$/i.test(env[name] ?? ""))
    .map((name) => switchedOff(name, "Unset it."));
}

function examineFile(machine: Machine, ownProgram: string, place: HookFile): Finding[] {
  const off = opencodeSwitchesOff(machine, place.scope);
  if (off.length > 0) return off;
  const [program, ...args] = settingsOfPlugin(readText(place.file) ?? "")?.words ?? [];
  const handler = { command: program, args };
  const command = readHookCommand(handler);
  if (command)
    return trialFindings(
      tryHook({ handler, command }, place.scope, { machine, shell: "/bin/sh", ownProgram }),
      opencode,
      machine,
      place,
    );
  const message = "The plugin is not as this Sayso writes it. If it fails to load, opencode skips it and says nothing.";
  return [gap("plugin_changed", message, installCommand(opencode, place.scope), place.file)];
}

export const opencodeHook: HookAdapter = {
  client: opencode,
  isPresent: (machine) => existsSync(opencodeFolder(machine)) || installedIn(machine).length > 0,
  fileFor: (machine, scope) => placeFor(opencode, machine, files(machine), scope).file,
  add(file, text, program, options) {
    if (text.trim() && !isOurPlugin(text)) throw unreadable(file, "is not Sayso's plugin. Move it away");
    return pluginFor(program, options);
  },
  remove: (_file, text) => (isOurPlugin(text) ? "" : text),
  installedIn,
  obstacles: opencodeSwitchesOff,
  examine: (machine, ownProgram) =>
    reportOf(
      opencode,
      installedIn(machine).map((place) => examineFile(machine, ownProgram, place)),
      [],
    ),
};
