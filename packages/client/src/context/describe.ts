import { contextNeeds } from "@sayso/mandate";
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
  const { server, tool, surroundings } = input;
  let call = readCall({ server, tool, arguments: input.arguments });
  const plain = hashCall(call);
  const { cwd, project, home } = input.context ?? {};
  const needsHome = surroundings && (mandate?.usesHome || plain.text.includes('"~'));
  call = withContext(call, {
    cwd,
    project: project ?? (mandate?.usesProject ? surroundings?.project : undefined),
    home: home ?? (needsHome ? surroundings.home : undefined),
  });
  let paths: string[] = [];
  if (!input.remote) {
    const compiled = mandate?.compiled ?? null;
    const needs = contextNeeds(compiled, call);
    const globs = expandGlobs(needs.globs);
    call = withContext(call, { globs });
    paths = globs ? contextNeeds(compiled, call).paths : needs.paths;
    call = withContext(call, { links: realTargets(paths) });
  }
  return { ...(call.context ? hashCall(call) : plain), paths };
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
