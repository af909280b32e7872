import { lstatSync, readdirSync } from "node:fs";
import { namePattern } from "./name-pattern.ts";

/** A glob past these is left out of the context, which makes it unknown to the mandate. */
const MOST_MATCHES = 1000;
const MOST_NAMES_READ = 50_000;

/** Glob → the paths that bash would put in its place; `undefined` if there are no globs. */
export function expandGlobs(globs: string[]): Record<string, string[]> | undefined {
  const budget = { names: MOST_NAMES_READ };
  const expanded = globs.flatMap((glob) => {
    const matches = expand(glob, budget);
    return matches ? [[glob, matches] as const] : [];
  });
  return expanded.length > 0 ? Object.fromEntries(expanded) : undefined;
}

function expand(glob: string, budget: { names: number }): string[] | undefined {
  const [root = "", ...parts] = glob.split("/");
  let found = [root];
  for (const part of parts) {
    const matches = namePattern(part);
    if (matches === undefined) return undefined;
    if (typeof matches === "string") {
      found = found.map((folder) => `${folder}/${matches}`);
      continue;
    }
    const next: string[] = [];
    for (const folder of found) {
      const names = namesIn(`${folder}/`);
      budget.names -= names.length + 1;
      for (const name of names) if (matches(name)) next.push(`${folder}/${name}`);
      if (budget.names < 0 || next.length > MOST_MATCHES) return undefined;
    }
    found = next;
  }
  return found.filter(exists).sort();
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function exists(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}
