// A mount hides a file that exists, so the mandate's globs are matched against the disk when the sandbox starts.
import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expandBraces, isWild, segmentsTest } from "@sayso/mandate/match";
import { isWithin } from "../folders.ts";

/** Installed packages, whose `.pem` and `.key` files are certificate lists and samples. */
const PACKAGE_FOLDERS = new Set(["node_modules", "site-packages", ".git"]);
const HOME_DEPTH = 4;

export interface Search {
  /** With `$project` and `~` already replaced. */
  hide: string[];
  show: string[];
  /** Searched to any depth. */
  writable: string[];
  /** Searched four levels deep, for other projects' secrets and the user's. */
  home: string;
}

function spellingsOf(globs: string[]): string[][] {
  return globs
    .flatMap((glob) => expandBraces(glob) ?? [])
    .map((glob) => (/^(\/|\*\*)/.test(glob) ? glob : `**/${glob}`).split("/").filter(Boolean));
}

function anyOf(spellings: string[][]): (path: string[]) => boolean {
  const tests = spellings.map((segments) => segmentsTest(segments.map((segment) => segment.toLowerCase())));
  return (path) => tests.some((test) => test(path));
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The files and folders to hide, and those within them that stay readable. */
export function findHidden({ hide, show, writable, home }: Search): { hidden: string[]; shown: string[] } {
  const spellings = spellingsOf(hide);
  const [isHidden, isShown] = [anyOf(spellings), anyOf(spellingsOf(show))];
  const [hidden, shown] = [new Set<string>(), new Set<string>()];

  function visit(path: string, isFolder: boolean, depth: number, inHidden = false): void {
    const segments = path.toLowerCase().split("/").filter(Boolean);
    const staysReadable = isShown(segments);
    if (inHidden && staysReadable) return void shown.add(path);
    const hides = !inHidden && !staysReadable && isHidden(segments);
    if (hides) hidden.add(path);
    if (!isFolder || depth === 0 || (hides && show.length === 0)) return;
    for (const entry of entriesOf(path)) {
      const inner = join(path, entry.name);
      if (PACKAGE_FOLDERS.has(entry.name) || writable.includes(inner)) continue;
      // To show a link would show whatever it leads to.
      if ((inHidden || hides) && entry.isSymbolicLink()) continue;
      visit(inner, entry.isDirectory(), depth - 1, inHidden || hides);
    }
  }

  for (const folder of writable) visit(folder, true, Number.POSITIVE_INFINITY);
  visit(home, true, HOME_DEPTH);
  for (const segments of spellings) {
    // `**/etc/shadow` names a place from the root and from the home folder too, wherever a link leads from there.
    const fixed = segments[0] === "**" ? segments.slice(1) : segments;
    const wild = fixed.findIndex(isWild);
    const start = wild === -1 ? fixed : fixed.slice(0, wild);
    const depth = fixed.includes("**") ? HOME_DEPTH : fixed.length - start.length;
    for (const base of segments[0] === "**" ? ["/", home] : ["/"]) {
      const path = join(base, ...start);
      if (start.length > 0 && !isWithin("/proc", path) && existsSync(path)) visit(path, true, depth);
    }
  }
  return { hidden: [...hidden].filter((path) => existsSync(path)), shown: [...shown] };
}
