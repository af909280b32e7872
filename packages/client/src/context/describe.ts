import { type CompiledMandate, contextNeeds } from "@sayso/mandate";
import { type Call, type CallContext, type HashedCall, hashCall, readCall, SaysoError } from "@sayso/protocol";
import type { SignedMandate } from "../checks/signed.ts";
import type { CallInput } from "../question.ts";
import { expandGlobs } from "./globs.ts";
import { realTargets } from "./links.ts";

export interface Described extends HashedCall {
  /** The paths that were looked up, links or not. */
  paths: string[];
}

/** The call with the facts about this machine that the mandate needs to judge it. */
export function describe(input: CallInput, mandate: SignedMandate | null): Described {
  const compiled = mandate?.compiled ?? null;
  let call = readCall({ server: input.server, tool: input.tool, arguments: input.arguments });
  const plain = input.surroundings && hashCall(call);
  const { cwd, project, home } = input.context ?? {};
  const needed = plain ? neededSurroundings(input, compiled, plain.text) : {};
  call = withContext(call, { cwd, project: project ?? needed.project, home: home ?? needed.home });
  let paths: string[] = [];
  if (!input.remote) {
    const needs = contextNeeds(compiled, call);
    const globs = expandGlobs(needs.globs);
    call = withContext(call, { globs });
    paths = globs ? contextNeeds(compiled, call).paths : needs.paths;
    call = withContext(call, { links: realTargets(paths) });
  }
  return { ...(plain && !call.context ? plain : hashCall(call)), paths };
}

function neededSurroundings(input: CallInput, compiled: CompiledMandate | null, callText: string): CallContext {
  const { folders = [], pathArgs = [], shellArgs = [] } = compiled?.shortlist(input.server, input.tool) ?? {};
  const namesHome = pathArgs.length + shellArgs.length > 0 && callText.includes("~");
  return {
    project: folders.some((folder) => folder.startsWith("$project")) ? input.surroundings?.project : undefined,
    home: namesHome || folders.some((folder) => folder.startsWith("~")) ? input.surroundings?.home : undefined,
  };
}

function withContext(call: Call, facts: CallContext): Call {
  const known = Object.entries(facts).filter(([, fact]) => fact !== undefined);
  return known.length === 0 ? call : { ...call, context: { ...call.context, ...Object.fromEntries(known) } };
}

/** People approve a path with its real target in view. */
export function checkLinksUnmoved({ call, paths }: Described): void {
  const now = realTargets(paths);
  if (paths.every((path) => now?.[path] === call.context?.links?.[path])) return;
  const message = "A path in this call leads somewhere else than when the call was made. Retry to have it judged anew.";
  throw new SaysoError("path_changed", message);
}
