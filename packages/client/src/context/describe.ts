import { type CompiledMandate, contextNeeds } from "@sayso/mandate";
import { type Call, type CallContext, type HashedCall, hashCall, readCall } from "@sayso/protocol";
import type { SignedMandate } from "../authorise/case.ts";
import type { CallInput } from "../question.ts";
import { expandGlobs } from "./globs.ts";
import { realTargets } from "./links.ts";

export interface CallWithFacts extends HashedCall {
  /** The paths that were looked up, links or not. */
  paths: string[];
}

/** The call with the facts about this machine that the mandate needs to judge it. */
export function withFacts(input: CallInput, mandate: SignedMandate | null): CallWithFacts {
  const compiled = mandate?.compiled ?? null;
  let call = readCall({ server: input.server, tool: input.tool, arguments: input.arguments });
  const plain = input.surroundings && hashCall(call);
  const { cwd, project, home } = input.context ?? {};
  const needed = plain ? neededSurroundings(input, compiled, plain.text) : {};
  call = withContext(call, { cwd, project: project ?? needed.project, home: home ?? needed.home });
  // Under language 1, a call has the same hash as it had in the first release.
  if (compiled && compiled.language > 1) call = withContext(call, input.vouched ?? {});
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
