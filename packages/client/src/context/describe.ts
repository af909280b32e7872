import { resolve, sep } from "node:path";
import { type CompiledMandate, contextNeeds } from "@sayso/mandate";
import { type Call, type CallContext, type HashedCall, hashCall, readCall } from "@sayso/protocol";
import type { SignedMandate } from "../authorise/case.ts";
import type { CallInput } from "../question.ts";
import { gitFacts } from "./git.ts";
import { expandGlobs } from "./globs.ts";
import { realTargets } from "./links.ts";
import { registriesOf } from "./registries.ts";
import { worktreesOf } from "./worktrees.ts";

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
    ({ call, paths } = withMachineFacts(call, compiled, input));
  }
  return { ...(plain && !call.context ? plain : hashCall(call)), paths };
}

/** Each fact can raise further questions: a glob's matches have links, and a worktree has ignored files. */
function withMachineFacts(
  asked: Call,
  compiled: CompiledMandate | null,
  { env }: CallInput,
): { call: Call; paths: string[] } {
  let call = asked;
  let needs = contextNeeds(compiled, call);
  const learn = (facts: CallContext): void => {
    const before = call;
    call = withContext(call, facts);
    if (call !== before) needs = contextNeeds(compiled, call);
  };
  learn({ globs: expandGlobs(needs.globs) });
  const { cwd, project, registries } = call.context ?? {};
  const worktrees = needs.git && project ? worktreesHolding(needs.paths, project) : [];
  if (worktrees.length > 0) learn({ git: { ...call.context?.git, worktrees } });
  const looked = needs.git && cwd ? gitFacts({ cwd, project, env }, needs.git) : {};
  if (Object.keys(looked).length > 0) learn({ git: { ...looked, ...call.context?.git } });
  const last = {
    links: realTargets(needs.paths),
    registries: registries ?? (needs.registries ? registriesOf(env) : undefined),
  };
  return { call: withContext(call, last), paths: needs.paths };
}

/** Only those that a call touches, so that a worktree made elsewhere does not change the call's hash. */
function worktreesHolding(paths: string[], project: string): string[] {
  const worktrees = paths.length > 0 ? worktreesOf(project) : [];
  const places = worktrees.length > 0 ? [...paths, ...Object.values(realTargets(paths) ?? {})] : [];
  return worktrees.filter((top) => places.some((path) => `${resolve(path)}${sep}`.startsWith(top + sep)));
}

function neededSurroundings(input: CallInput, compiled: CompiledMandate | null, callText: string): CallContext {
  const { folders = [], pathArgs = [], shellArgs = [] } = compiled?.shortlist(input.server, input.tool) ?? {};
  const namesHome = pathArgs.length + shellArgs.length > 0 && callText.includes("~");
  return {
    project: folders.some((folder) => /^\$(project|scratch)/.test(folder)) ? input.surroundings?.project : undefined,
    home: namesHome || folders.some((folder) => /^(~|\$scratch)/.test(folder)) ? input.surroundings?.home : undefined,
  };
}

function withContext(call: Call, facts: CallContext): Call {
  const known = Object.entries(facts).filter(([, fact]) => fact !== undefined);
  return known.length === 0 ? call : { ...call, context: { ...call.context, ...Object.fromEntries(known) } };
}
