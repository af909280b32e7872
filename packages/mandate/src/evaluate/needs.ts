import type { Call } from "@sayso/protocol";
import { REGISTRIES } from "../match/host.ts";
import { LONGEST_PATH } from "../paths/spelling.ts";
import { Workspace } from "../paths/workspace.ts";
import { actionsOf, machineFor } from "./actions.ts";
import type { CompiledMandate } from "./compile.ts";

/** What a client must look up for a call. All but the first two belong to language 2. */
export interface ContextNeeds {
  /** The absolute paths whose real targets belong in `context.links`. */
  paths: string[];
  /** Absolute shell globs, for `context.globs`. They use `*`, `?` and `[…]` as bash does, and `\` before a literal. */
  globs: string[];
  /** For `context.git`: paths for `ignored`, names for `tags`, and whether the branches and push settings matter. */
  git?: { ignored: string[]; tags: string[]; branches: boolean };
  registries?: boolean;
}

/** Ask again with the globs filled in, for their matches. */
export function contextNeeds(compiled: CompiledMandate | null, call: Call): ContextNeeds {
  if (!compiled) return { paths: [], globs: [] };
  const machine = machineFor(compiled, { ...call, context: { ...call.context, links: {} } });
  const shortlists = new Set(actionsOf(compiled, call, machine).map(({ subject }) => compiled.shortlistFor(subject)));
  const isWorkspace = machine instanceof Workspace;
  // Any path that is named is compared with the roots, whether or not a rule names them.
  if (isWorkspace && machine.askedPaths.size > 0) void machine.known;
  for (const { folders } of shortlists) for (const folder of folders) machine.folder(folder);
  const needs = { paths: [...machine.askedPaths.keys()].filter(isUsable), globs: [...machine.askedGlobs] };
  if (!isWorkspace) return needs;
  const { askedIgnored, askedTags, askedBranches: branches } = machine;
  const conditions = [...shortlists].flatMap(({ rules }) => rules.flatMap(({ rule }) => rule.when ?? []));
  return {
    ...needs,
    git: { ignored: [...askedIgnored].filter(isUsable), tags: [...askedTags].filter(isUsable), branches },
    registries: conditions.some(({ host }) => host?.includes(REGISTRIES)),
  };
}

const isUsable = (text: string): boolean => text.length <= LONGEST_PATH && !text.includes("\0");
