import type { Call } from "@sayso/protocol";
import { Machine } from "../paths/machine.ts";
import { LONGEST_PATH } from "../paths/spelling.ts";
import { actionsOf } from "./actions.ts";
import type { CompiledMandate } from "./compile.ts";

/**
 * What a client must look up for a call: the absolute paths whose real targets belong in `context.links`, and the
 * absolute shell globs whose matches belong in `context.globs`. Ask again with the globs filled in, for their matches.
 * Globs use `*`, `?` and `[…]` as bash does, and a backslash before a literal character.
 */
export function contextNeeds(compiled: CompiledMandate | null, call: Call): { paths: string[]; globs: string[] } {
  if (!compiled) return { paths: [], globs: [] };
  const machine = new Machine({ ...call.context, links: {} });
  const calls = actionsOf(compiled, call, machine).map(({ subject }) => subject.call);
  const shortlists = new Set(calls.map(({ server, tool }) => compiled.shortlist(server, tool)));
  for (const { folders } of shortlists) for (const folder of folders) machine.folder(folder);
  const paths = [...machine.askedPaths.keys()].filter((path) => path.length <= LONGEST_PATH && !path.includes("\0"));
  return { paths, globs: [...machine.askedGlobs] };
}
