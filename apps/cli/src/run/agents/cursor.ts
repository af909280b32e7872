// Built from Cursor's documents, and not tried against Cursor itself.
import { dirname } from "node:path";
import { readSettingsFiles } from "../../clients/config-file.ts";
import { cursor, cursorHooksFile } from "../../clients/editors.ts";
import { commandHookAdapter } from "../../hook-setup/command-hook.ts";
import { cursorHook } from "../../hook-setup/cursor.ts";
import { installCommand } from "../../hook-setup/report.ts";
import { gap } from "../../shared/findings.ts";
import type { RunAdapter } from "./agent.ts";
import { ELSEWHERE, refuseFlags, refuseGaps, refuseProjectHooks } from "./refusals.ts";
import { proseIn } from "./words.ts";

const REFUSED_FLAGS = new Map(["-c", "--cloud", "-b", "--background"].map((flag) => [flag, ELSEWHERE]));

/** No documented flag gives Cursor a hook, so the installed one asks the run's gate. */
export const cursorRun: RunAdapter = {
  id: cursor.id,
  programs: ["cursor-agent"],
  settings: ({ home }) => [dirname(cursorHooksFile(home))],

  async prepare(launch) {
    const { args, machine, program } = launch;
    refuseFlags(args, REFUSED_FLAGS);
    refuseProjectHooks(launch, readSettingsFiles([["project", cursorHooksFile(machine.cwd)]]));
    const { isInstalled, findings } = await commandHookAdapter(cursorHook).examine(machine, program.at(-1) ?? "");
    const missing = gap("hook_missing", "Cursor takes its hook only from a file. First run:", installCommand(cursor));
    refuseGaps(isInstalled ? findings : [missing]);
    return { args, env: {} };
  },

  taskIn: proseIn,
};
