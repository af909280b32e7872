import { guessAtProgram } from "./guesses.ts";
import { BUILD_TOOLS } from "./programs/build-tools.ts";
import { FILE_TOOLS } from "./programs/file-tools.ts";
import { FORGES } from "./programs/forges.ts";
import { GIT } from "./programs/git.ts";
import { JAVASCRIPT } from "./programs/javascript.ts";
import { PYTHON } from "./programs/python.ts";
import { SERVICES } from "./programs/services.ts";
import { TEXT_TOOLS } from "./programs/text-tools.ts";
import { WRAPPERS } from "./programs/wrappers.ts";
import type { Role, Usage } from "./usage.ts";

// The tables are part of language 2: a released row never changes.
const TABLES = [TEXT_TOOLS, FILE_TOOLS, WRAPPERS, GIT, FORGES, JAVASCRIPT, PYTHON, BUILD_TOOLS, SERVICES];

export const UNKNOWN_PROGRAM: Usage = { does: "run", open: true, refine: guessAtProgram };

/** A table whose keys are lists of names, by single name. */
function byName<Value>(table: Record<string, Value> = {}): [string, Value][] {
  return Object.entries(table).flatMap(([names, value]) =>
    names.split(/\s+/).map((name): [string, Value] => [name, value]),
  );
}

let programs: Map<string, Usage> | undefined;

/** `python3.12` is used as `python` is. */
export function programUsage(name: string): Usage | undefined {
  programs ??= new Map(TABLES.flatMap((table) => byName(table)));
  return programs.get(name) ?? programs.get(/^(python|pip|node|ruby|perl|php)[\d.]+$/.exec(name)?.[1] ?? "");
}

/** A usage's lists, made quick to search. */
export interface Lookup {
  names: Set<string>;
  roles: Map<string, Role>;
  overlays: Map<string, Usage[]>;
  inOrder: Usage[];
  sub: Map<string, Usage>;
  /** The options that make it do more. */
  cautious: string[];
}

const lookups = new WeakMap<Usage, Lookup>();

export function lookupOf(usage: Usage): Lookup {
  const known = lookups.get(usage);
  if (known) return known;
  const roles = new Map<string, Role>();
  for (const [role, names] of Object.entries(usage.options ?? {})) {
    for (const name of names.split(/\s+/)) roles.set(name, role as Role);
  }
  const overlays = new Map<string, Usage[]>();
  for (const [name, overlay] of byName(usage.with)) overlays.set(name, [...(overlays.get(name) ?? []), overlay]);
  const names = new Set([...roles.keys(), ...overlays.keys(), ...(usage.flags?.split(/\s+/) ?? [])]);
  const cautious = [...names].filter((name) => {
    const addsSomething = overlays
      .get(name)
      ?.some(({ also, maybe, tree, operands }) => also ?? maybe ?? tree ?? operands);
    return addsSomething || (roles.get(name) ?? "text") !== "text";
  });
  const lookup = {
    names,
    roles,
    overlays,
    cautious,
    inOrder: Object.values(usage.with ?? {}),
    sub: new Map(byName(usage.sub)),
  };
  lookups.set(usage, lookup);
  return lookup;
}
