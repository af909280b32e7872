import { visibleText } from "@sayso/protocol";
import type { Client } from "../clients/client.ts";
import { applyChanges, EDIT_FLAGS, EDIT_USAGE, type EditFlags } from "../clients/edit-file.ts";
import { SEARCH_FLAGS, SEARCH_USAGE } from "../clients/flags.ts";
import { type Machine, shortPath } from "../clients/machine.ts";
import { listOf } from "../shared/words.ts";
import { planEdits } from "./plan.ts";
import type { Planner } from "./step.ts";

export const REWRITE_USAGE = `${SEARCH_USAGE}\n${EDIT_USAGE}`;

export const REWRITE_FLAGS = { ...SEARCH_FLAGS, ...EDIT_FLAGS } as const;

/** The servers to work on. With no `names`, all of these clients'. */
export interface Selection {
  machine: Machine;
  clients: Client[];
  names: string[];
}

/** The run of `wrap` or `unwrap`. It fails if a file could not be read, or a server that was named was refused. */
export async function rewriteServers(
  planner: Planner,
  { machine, clients, names }: Selection,
  flags: EditFlags,
  nothingToDo: string,
): Promise<{ code: number; written: boolean }> {
  const { changes, edits, refusals, unreadable, serverCount } = planEdits(planner, clients, machine, names);

  for (const { file, problem } of unreadable) {
    console.error(visibleText(`Left alone: ${shortPath(machine, file)} ${problem}. (file_unreadable)`));
  }
  for (const { server, why } of refusals) {
    console.error(visibleText(`Left alone: ${server.name} in ${shortPath(machine, server.file)}. ${why}`));
  }
  const skipped = unreadable.length + refusals.length;
  const code = unreadable.length > 0 || (names.length > 0 && refusals.length > 0) ? 1 : 0;
  if (changes.length === 0) {
    console.log(
      skipped > 0 ? "Nothing was written." : serverCount > 0 ? nothingToDo : "No MCP server is configured here.",
    );
    return { code, written: false };
  }
  if (skipped > 0) console.log();
  const written = await applyChanges(changes, machine, flags);
  const affected = listOf(new Set(edits.map(({ client }) => client.name)));
  if (written) console.log(`Restart ${affected} for this to take effect.`);
  return { code, written };
}
