import type { Call } from "@sayso/protocol";
import type { Condition } from "../types.ts";
import { runsItsInput } from "./argument-roles.ts";
import { type Argument, argumentsOf, isOpen, TOO_UNUSUAL } from "./argument-tests.ts";
import { allows, type Obstacle, type Width } from "./scope.ts";

/** One argument of the call, and the test that would tie the rule to it. */
export interface ArgumentChoice {
  arg: string;
  /** Absent where the value is too long to tie a rule to, or is a secret. */
  condition: Condition | undefined;
  tied: boolean;
  /** Whether a person may choose otherwise. */
  optional: boolean;
}

/** By argument: whether a person wants the rule tied to it. */
export type Ties = ReadonlyMap<string, boolean>;

/** The tests that a width would use, best first. One message to a domain is no reason to open all of it. */
function testsFor({ exact, kind }: Argument, width: Width): (Condition | undefined)[] {
  return width === "exact" || (width === "similar" && kind?.matches) ? [exact] : [kind, exact];
}

function startsTied(argument: Argument, width: Width, condition: Condition | undefined): boolean {
  if (width === "exact") return condition !== undefined;
  return !isOpen(argument) && (width === "similar" || argument.role !== "other" || condition === argument.kind);
}

/** Ties the rule to the call's arguments, each as loosely as its kind and the width deserve. */
export function chooseArguments(call: Call, width: Width, ties: Ties, except?: string): ArgumentChoice[] | Obstacle {
  const found = argumentsOf(call, except);
  if ("reason" in found) return found;
  const fits = (test?: Condition): boolean => !!test && allows({ tool: "*", when: [test] }, { ...call, tool: "probe" });
  const choices: ArgumentChoice[] = [];
  for (const argument of found) {
    const { arg } = argument;
    const condition = testsFor(argument, width).find(fits);
    if (!condition && !isOpen(argument)) return TOO_UNUSUAL;
    const optional = condition !== undefined && (isOpen(argument) || !runsItsInput(call.tool));
    const tied = (optional ? ties.get(arg) : undefined) ?? startsTied(argument, width, condition);
    choices.push({ arg, condition, optional, tied });
  }
  return choices;
}

export function tiedConditions(choices: ArgumentChoice[]): Condition[] {
  return choices.flatMap(({ tied, condition }) => (tied && condition ? [condition] : []));
}
