import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readSettingsFiles, readText } from "../../clients/config-file.ts";
import { gemini, geminiFolder, geminiSettingsFiles } from "../../clients/terminals.ts";
import { entriesFor } from "../../hook-setup/command-hook.ts";
import { geminiHook, geminiSwitchesOff } from "../../hook-setup/gemini.ts";
import { addGroups } from "../../hook-setup/hook-groups.ts";
import type { RunAdapter } from "./agent.ts";
import { ELSEWHERE, refuseFlags, refuseGaps, refuseProjectHooks } from "./refusals.ts";
import { proseIn, valuesOf } from "./words.ts";

const REFUSED_FLAGS = new Map(["-s", "--sandbox"].map((flag) => [flag, ELSEWHERE]));
const SETTINGS = "settings.json";
const RUNS = "sayso-runs";

/**
 * Gemini CLI takes hooks from no flag, and system settings only from root. So it gets a home of links to the user's,
 * with settings of its own. That lies inside the user's, to be as hidden and as read-only.
 */
function mirrorHome(real: string, settings: string): string {
  for (const kept of ["tmp", "history", RUNS]) mkdirSync(join(real, kept), { recursive: true });
  const home = mkdtempSync(join(real, RUNS, "run-"));
  process.once("exit", () => rmSync(home, { recursive: true, force: true }));
  mkdirSync(join(home, ".gemini"));
  const own = readdirSync(real).filter((name) => name !== SETTINGS && name !== RUNS);
  for (const name of own) symlinkSync(join(real, name), join(home, ".gemini", name));
  for (const name of [".agents", ".env"].filter((beside) => existsSync(join(dirname(real), beside))))
    symlinkSync(join(dirname(real), name), join(home, name));
  writeFileSync(join(home, ".gemini", SETTINGS), settings, { mode: 0o600 });
  return home;
}

export const geminiRun: RunAdapter = {
  id: gemini.id,
  programs: ["gemini"],
  settings: (machine) => [geminiFolder(machine)],

  prepare(launch) {
    const { args, machine, program, gate, timeout } = launch;
    refuseFlags(args, REFUSED_FLAGS);
    const trust = args.includes("--skip-trust") ? { GEMINI_CLI_TRUST_WORKSPACE: "true" } : {};
    refuseGaps(geminiSwitchesOff({ ...machine, env: { ...machine.env, ...trust } }));
    refuseProjectHooks(launch, readSettingsFiles(geminiSettingsFiles(machine)));
    const file = join(geminiFolder(machine), SETTINGS);
    const entries = entriesFor(geminiHook, program, { timeout, keepPrompts: false, gate });
    const settings = addGroups(file, readText(file) ?? "", Object.entries(entries));
    // Its own sandbox is a container, in which the hook would not find the gate.
    const env = { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_SANDBOX: "false" };
    return { args, env: { ...env, GEMINI_CLI_HOME: mirrorHome(geminiFolder(machine), settings) } };
  },

  taskIn: (args) => valuesOf(args, "-p", "--prompt", "-i", "--prompt-interactive")[0] ?? proseIn(args),
};
