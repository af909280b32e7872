import type { Call } from "@sayso/protocol";
import { DEEDS, type Deed } from "../effects/deeds.ts";
import type { Effects } from "../effects/effects.ts";
import { CompiledRule } from "../evaluate/compiled-rule.ts";
import type { Finding } from "../evaluate/finding.ts";
import type { Action } from "../evaluate/subject.ts";
import { toolOf } from "../tools/index.ts";
import { EVERY_PATH } from "../types.ts";
import { runsItsInput } from "./argument-roles.ts";
import { ruleOf, type Scope } from "./scope.ts";

// A call is judged in parts: each command of a shell line, each file that a redirect writes, or else the call whole.

/** The argument that seems to hold a shell line. */
export function lineArgumentOf(call: Call): string | undefined {
  const arg = toolOf(call)?.command ?? (runsItsInput(call.tool) ? "command" : undefined);
  return arg !== undefined && typeof call.arguments[arg] === "string" ? arg : undefined;
}

/** All that a command does or may do. */
export function deedsOf({ deeds, maybe }: Effects): Deed[] {
  return [...new Set([...deeds, ...maybe])].sort();
}

export const isGravePart = ({ effects }: Action): boolean =>
  effects !== undefined && deedsOf(effects).some((deed) => DEEDS[deed].grave);

/** The real paths that a part names. Null is one that cannot be known. */
export function pathsOf({ subject, command, effects }: Action): ({ path: string; isFolder: boolean } | null)[] {
  const inCommand = command && (effects ? subject.effectPlaces(effects, EVERY_PATH) : subject.commandPlaces(command));
  // A server's own folder is unknown, and no rule can be tied to it.
  return (inCommand ?? subject.places(EVERY_PATH))
    .filter((place) => !place?.mention.guess && !(command && place?.real.path === "."))
    .map((place) => place && { path: place.real.path, isFolder: place.mention.tree === true });
}

/** The ask and deny rules that match a part, or may. No allow rule overrides one. */
export function rulesInTheWay({ matched, doubts }: Finding): string[] {
  const sure = [...matched.deny, ...matched.hold];
  return (sure.length > 0 ? sure : doubts).map(({ id }) => id).sort();
}

export function fits(scope: Scope, action: Action): boolean {
  return new CompiledRule(ruleOf(scope, ""), action.subject.language).test(action) === true;
}
