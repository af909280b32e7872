// Law 2 for commands whose text is not their effect: the commits, package or file must be those that people saw.
import { type Binding, boundPart, type Call, canonicalJson, SaysoError } from "@sayso/protocol";
import type { JudgedCase } from "./mandate-checks.ts";

function contentsOf(binding: Binding): { thing: string; content: string }[] {
  if (binding.kind === "unbound") return [];
  if (binding.kind === "push")
    return binding.refs.flatMap(({ commit }) => (commit ? { thing: "commit", content: commit } : []));
  return [
    { thing: binding.kind === "file" ? `file ${binding.path}` : `package ${binding.name}`, content: binding.sha256 },
  ];
}

/** An edit may send the same commit elsewhere, since a person wrote it. It may not send a commit that nobody saw. */
function showsNothingNew(now: Binding[], approved: Binding[]): boolean {
  const seen = approved.flatMap(contentsOf);
  return now.flatMap(contentsOf).every(({ thing, content }) => {
    const versions = seen.filter((one) => one.thing === thing);
    return versions.length === 0 || versions.some((one) => one.content === content);
  });
}

/** Gives the bindings of what is to run, or `undefined` if a call of this kind has none. */
export function areThoseApproved({ machine: { bindings: now }, edit }: JudgedCase, held: Call): Binding[] | undefined {
  if (!now) return undefined;
  const approved = held.context?.bindings ?? [];
  if (edit && showsNothingNew(now, approved)) return now;
  if (!edit && canonicalJson(now.map(boundPart)) === canonicalJson(approved.map(boundPart))) return approved;
  const message = "The commits or files are no longer those that the owner approved. Retry to ask about the new ones.";
  throw new SaysoError("binding_changed", message);
}
