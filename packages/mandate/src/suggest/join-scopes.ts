import { canonicalJson, type Json } from "@sayso/protocol";
import type { Condition } from "../types.ts";
import { outermost } from "./folders.ts";
import type { Scope } from "./scope.ts";

const union = <Item extends Json>(lists: (Item[] | undefined)[]): Item[] => [
  ...new Set(lists.flatMap((list) => list ?? [])),
];

/** Which list of a test can take the items of another. */
function listIn(test: Condition): "shell" | "host" | "within" | "equals" | undefined {
  if (typeof test.equals === "string") return "equals";
  return (["shell", "host", "within"] as const).find((name) => test[name]);
}

/** The same text for scopes that can be one rule: they differ only in their first test, or have none and differ in tool. */
export function groupOf(scope: Scope): string {
  const [first, ...others] = scope.when;
  const list = first && listIn(first);
  const shared = first ? { when: [{ ...first, ...(list && { [list]: [] }) }, ...others] } : { tool: "" };
  return canonicalJson({ ...scope, ...shared, limit: scope.limit?.per });
}

function joinTests(tests: Condition[]): Condition[] {
  const [first] = tests;
  const list = first && listIn(first);
  if (!list || tests.length === 1) return tests.slice(0, 1);
  if (list === "equals") {
    const oneOf = union(tests.map(({ equals = null }) => [equals]));
    return [oneOf.length > 1 ? { arg: first.arg, oneOf } : first];
  }
  const items = union(tests.map((test) => test[list]));
  return [{ ...first, [list]: list === "within" ? outermost(items) : items }];
}

export function joinScopes([first, ...others]: Scope[]): Scope | undefined {
  if (!first) return undefined;
  const all = [first, ...others];
  const tools = union(all.map(({ tool = [] }) => [tool].flat()));
  const calls = all.reduce((total, { limit }) => total + (limit?.calls ?? 0), 0);
  return {
    ...first,
    ...(tools.length > 1 && { tool: tools }),
    when: [...joinTests(all.flatMap(({ when }) => when.slice(0, 1))), ...first.when.slice(1)],
    ...(first.limit?.calls && { limit: { ...first.limit, calls } }),
  };
}
