import { lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { dirname, isAbsolute, parse, resolve, sep } from "node:path";

/** More than any system follows. */
const MOST_LINKS = 64;
const SEPARATOR = sep === "/" ? "/" : /[\\/]/;

/** Path → real target, for those that differ; `undefined` if none does. */
export function realTargets(paths: string[]): Record<string, string> | undefined {
  let links: Record<string, string> | undefined;
  // Most paths share their first folders.
  const seen = new Map<string, Stats | undefined>();
  const lookOnce: typeof look = (path) => (seen.has(path) ? seen : seen.set(path, look(path))).get(path);
  for (const path of paths) {
    const target = isAbsolute(path) ? realTarget(path, lookOnce) : undefined;
    if (target === undefined || target === resolve(path)) continue;
    links ??= {};
    links[path] = target;
  }
  return links;
}

/** Where the system would go, even if nothing is there yet: a new file's parent and a dangling link both count. */
function realTarget(path: string, lookAt: typeof look): string {
  let existing = parse(path).root;
  const missing: string[] = [];
  const ahead = stepsOf(path);
  let followed = 0;
  for (let step = ahead.pop(); step !== undefined; step = ahead.pop()) {
    if (step === "..") {
      if (missing.pop() === undefined) existing = dirname(existing);
      continue;
    }
    const next = existing.endsWith(sep) ? existing + step : existing + sep + step;
    const found = missing.length === 0 ? lookAt(next) : undefined;
    if (!found || followed > MOST_LINKS) missing.push(step);
    else if (!found.isSymbolicLink()) existing = next;
    else {
      const target = readlinkSync(next);
      followed++;
      if (isAbsolute(target)) existing = parse(target).root;
      ahead.push(...stepsOf(target));
    }
  }
  return resolve(spelledAsStored(existing), missing.join(sep));
}

/** Last step first. */
function stepsOf(path: string): string[] {
  const steps = path.slice(parse(path).root.length).split(SEPARATOR);
  return steps.filter((step) => step !== "" && step !== ".").reverse();
}

/** What cannot be looked at (no permission, too long a name) cannot be opened by the tool either. */
function look(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** macOS and Windows accept another letter case, and Windows short names. */
function spelledAsStored(path: string): string {
  return process.platform === "linux" ? path : realpathSync.native(path);
}
