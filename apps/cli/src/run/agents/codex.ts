import { join } from "node:path";
import { SaysoError } from "@sayso/protocol";
import { readSettingsFiles, type SettingsPlace } from "../../clients/config-file.ts";
import { codex, codexFolder, codexSettingsFiles, projectFolders } from "../../clients/terminals.ts";
import { inlineToml, parseTomlConfig } from "../../clients/toml.ts";
import { askCodex } from "../../hook-setup/codex/ask-client.ts";
import { codexHook, codexPolicies } from "../../hook-setup/codex/hook.ts";
import { entriesFor } from "../../hook-setup/command-hook.ts";
import type { Launch, RunAdapter } from "./agent.ts";
import { ELSEWHERE, OTHER_FOLDER, refuseFlags, refuseGaps, refuseProjectHooks } from "./refusals.ts";
import { proseIn, valuesOf } from "./words.ts";

const REFUSED_FLAGS = new Map([
  ...["--cloud", "--remote", "queue", "agents"].map((word) => [word, ELSEWHERE] as const),
  ...["-C", "--cd"].map((flag) => [flag, OTHER_FOLDER] as const),
]);
/** Settings that the run makes itself. */
const OURS = /^(hooks\b|features$|(features\.)?((codex_)?hooks|unified_exec_tty)$)/;
const NO_SANDBOX = "danger-full-access";

function refuseSettings({ args, contain }: Launch): void {
  const names = valuesOf(args, "-c", "--config", "--enable", "--disable").map((setting) =>
    setting.replace(/=.*|["'\s]/gs, ""),
  );
  const taken = names.find((name) => OURS.test(name));
  if (taken) throw new SaysoError("hooks_disabled", `${taken} could switch the hook off, or let a command past it.`);
  if (contain && valuesOf(args, "-s", "--sandbox").some((mode) => mode !== NO_SANDBOX))
    throw new SaysoError("hooks_disabled", "--sandbox would cut commands off from Sayso's sandbox. Leave it out.");
}

const asFlags = (settings: Record<string, unknown>): string[] =>
  Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${inlineToml(value)}`]);

/** The hooks, and trust in them alone. */
async function hookFlags({ agent, machine, program, gate, timeout }: Launch): Promise<string[]> {
  const entries = Object.entries(entriesFor(codexHook, program, { timeout, keepPrompts: false, gate }));
  const flags = asFlags(Object.fromEntries(entries.map(([event, group]) => [`hooks.${event}`, [group]])));
  const { hooks = [] } = (await askCodex(agent, { flags }, machine)) ?? {};
  if (hooks.length !== entries.length)
    throw new SaysoError("hooks_disabled", "This Codex did not take the hook. Update it, and check that it starts.");
  const state = Object.fromEntries(hooks.map(({ key, hash }) => [key, { trusted_hash: hash, enabled: true }]));
  return [...flags, ...asFlags({ "hooks.state": state })];
}

export const codexRun: RunAdapter = {
  id: codex.id,
  programs: ["codex"],
  settings: (machine) => [codexFolder(machine)],

  async prepare(launch) {
    const { args, machine, contain } = launch;
    refuseFlags(args, REFUSED_FLAGS);
    refuseSettings(launch);
    refuseGaps(codexPolicies(machine));
    const hookFiles = projectFolders(machine).map(
      (folder): SettingsPlace => ["project", join(folder, ".codex", "hooks.json")],
    );
    refuseProjectHooks(launch, [
      ...readSettingsFiles(hookFiles),
      ...readSettingsFiles(codexSettingsFiles(machine), parseTomlConfig),
    ]);
    const settings = {
      "features.hooks": true,
      // With no terminal, nothing can be typed into a running program, which no hook would hear of.
      "features.unified_exec_tty": false,
      ...(contain && { sandbox_mode: NO_SANDBOX }),
    };
    const ours = [...(await hookFlags(launch)), ...asFlags(settings)];
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    return { args: ["--no-daemon", ...args.toSpliced(end, 0, ...ours)], env: {} };
  },

  taskIn: proseIn,
};
