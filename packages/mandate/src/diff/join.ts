import { canonicalJson, isJsonObject } from "@sayso/protocol";
import { TEST_GROUPS } from "../schema/condition.ts";
import { DEFAULT_WRITE } from "../schema/sandbox.ts";
import type { Condition } from "../types.ts";
import { sameJson } from "./same.ts";

export type Side = "mine" | "theirs";

/** One value before two edits, and after each. `undefined` is an absent one. */
export type Versions<Value = unknown> = Record<"base" | Side, Value | undefined>;

/** What a field means when it is absent, where that is a collection to add to. */
const IMPLIED: Record<string, unknown> = {
  ...Object.fromEntries(
    "safeVariables when except hide show hosts ports variables".split(" ").map((name) => [name, []]),
  ),
  requests: {},
  sandbox: {},
  write: DEFAULT_WRITE,
};

function each<From, To>(
  { base, mine, theirs }: Versions<From>,
  read: (value?: From) => To,
): Record<keyof Versions, To> {
  return { base: read(base), mine: read(mine), theirs: read(theirs) };
}

/** Joins two edits of one field, part by part. Where both changed one part differently, `winner`'s is taken. */
export function join(field: string, versions: Versions, winner: Side): unknown {
  const { base, mine, theirs } = versions;
  if (sameJson(mine, base) || sameJson(mine, theirs)) return theirs;
  if (sameJson(theirs, base)) return mine;
  const filled = each(versions, (value) => value ?? IMPLIED[field]);
  // `equals` is one value, and no `server` is every server, so neither is a collection to add to.
  const isWhole = field === "equals" || (field === "server" && base === undefined);
  if (isWhole || filled.mine === undefined || filled.theirs === undefined) return versions[winner];

  let joined = versions[winner];
  if (field === "when") {
    joined = Object.values(joinFields(each(filled as Versions<Condition[]>, byTest), winner));
  } else if (isJsonObject(filled.mine) && isJsonObject(filled.theirs)) {
    joined = joinFields(filled as Versions<object>, winner);
  } else if (Array.isArray(filled.mine) || Array.isArray(filled.theirs)) {
    joined = joinItems(filled) ?? joined;
  }
  return sameJson(joined, IMPLIED[field]) ? undefined : joined;
}

export function joinFields(versions: Versions<object>, winner: Side): object {
  const objects = each(versions, (value) => new Map(Object.entries(value ?? {})));
  const fields = new Set([...objects.mine.keys(), ...objects.theirs.keys()]);
  const members = [...fields].map((field) => {
    const values = each(objects, (object) => object?.get(field));
    return [field, join(field, values, winner)];
  });
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

/** A condition has no name, so it is known by its argument and its kind of test. */
function byTest(conditions: Condition[] = []): Record<string, Condition> {
  const named: Record<string, Condition> = {};
  for (const condition of conditions) {
    let name = `${TEST_GROUPS.findIndex((keys) => keys.some((key) => key in condition))} ${condition.arg}`;
    while (name in named) name += "+";
    named[name] = condition;
  }
  return named;
}

/** Keeps what either added and drops what either removed, unless both put something else in one item's place. */
function joinItems(versions: Versions): unknown[] | undefined {
  const { base, mine, theirs } = each(
    versions,
    (value) => new Map([value ?? []].flat().map((item) => [canonicalJson(item), item])),
  );
  const addsAlone = (side: typeof mine, other: typeof mine): boolean =>
    [...side.keys()].some((key) => !base.has(key) && !other.has(key));
  const bothRemoved = [...base.keys()].some((key) => !mine.has(key) && !theirs.has(key));
  if (bothRemoved && addsAlone(mine, theirs) && addsAlone(theirs, mine)) return undefined;
  const isKept = (key: string): boolean => !base.has(key) || (mine.has(key) && theirs.has(key));
  return [...new Map([...mine, ...theirs])].filter(([key]) => isKept(key)).map(([, item]) => item);
}
