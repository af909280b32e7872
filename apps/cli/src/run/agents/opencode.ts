import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseJsonConfig } from "../../clients/config-file.ts";
import { opencode, opencodeFolder } from "../../clients/terminals.ts";
import { opencodeSwitchesOff, pluginFor } from "../../hook-setup/opencode/adapter.ts";
import type { RunAdapter } from "./agent.ts";
import { ELSEWHERE, HOOKS_OFF, OTHER_FOLDER, refuseFlags, refuseGaps } from "./refusals.ts";
import { proseIn, valuesOf } from "./words.ts";

const REFUSED_FLAGS = new Map([
  ["--pure", HOOKS_OFF],
  ["--attach", ELSEWHERE],
  ["attach", ELSEWHERE],
  ["--dir", OTHER_FOLDER],
]);

/** opencode adds this key to a file that lacks it. */
const NO_SETTINGS = { text: '{ "$schema": "https://opencode.ai/config.json" }\n' };
const INSTALLED_BY_OPENCODE = /^(\.gitignore|node_modules|package(-lock)?\.json|bun\.lock)$/;

/** opencode installs its plugin library into any `.opencode` that it finds, the sandbox's placeholder included. */
function tidyAfterwards(folder: string): void {
  if (existsSync(folder)) return;
  process.once("exit", () => {
    const isLitter = existsSync(folder) && readdirSync(folder).every((name) => INSTALLED_BY_OPENCODE.test(name));
    if (isLitter) rmSync(folder, { recursive: true, force: true });
  });
}

export const opencodeRun: RunAdapter = {
  id: opencode.id,
  programs: ["opencode"],
  settings: (machine) => [opencodeFolder(machine), join(machine.home, ".opencode")],
  guards: ({ cwd }) =>
    ["opencode.json", "opencode.jsonc"].map((name) => ({ path: join(cwd, name), placeholder: NO_SETTINGS })),

  prepare({ args, machine, program, gate, timeout, folder, contain }) {
    refuseFlags(args, REFUSED_FLAGS);
    refuseGaps(opencodeSwitchesOff(machine, "user"));
    if (contain) tidyAfterwards(join(machine.cwd, ".opencode"));
    const plugin = join(folder, "sayso-run.js");
    writeFileSync(plugin, pluginFor(program, { timeout, keepPrompts: false, gate }));
    const given = parseJsonConfig("OPENCODE_CONFIG_CONTENT", machine.env.OPENCODE_CONFIG_CONTENT ?? "");
    const settings = {
      ...given,
      plugin: [...(Array.isArray(given.plugin) ? given.plugin : []), pathToFileURL(plugin).href],
      // After an edit it would start the project's own formatters and language servers, outside the sandbox.
      ...(contain && { formatter: false, lsp: false }),
    };
    return { args, env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) } };
  },

  taskIn: (args) => valuesOf(args, "--prompt")[0] ?? proseIn(args),
};
