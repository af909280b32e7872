// Two kinds of mount that the sandbox library has no setting for. They go beneath its own, and open nothing to writing
// but the scratch folder.
import { readdirSync, readlinkSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realOrSame } from "../folders.ts";
import type { Plan, Site } from "./plan.ts";

/** Bubblewrap takes about 3,000 mounts. */
const MOST_ENTRIES = 500;

export interface BaseMounts {
  /** For bubblewrap. */
  args: string[];
  /** The hidden files that these mounts leave out. */
  absent: string[];
}

/**
 * Programs save `~/.claude.json` and their tokens by renaming, which would drop a mount on the file. So the home folder
 * and its dot folders are rebuilt from their other entries, if they hold a hidden file.
 */
function foldersToRebuild({ hidden, writable }: Plan, home: string): string[] {
  const files = hidden.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  const isNearHome = (folder: string): boolean =>
    folder === home || (dirname(folder) === home && basename(folder).startsWith("."));
  return [...new Set(files.map((file) => dirname(file)))]
    .filter((folder) => isNearHome(folder) && !writable.includes(realOrSame(folder)))
    .filter((folder) => readdirSync(folder).length <= MOST_ENTRIES)
    .sort();
}

export function baseMounts(plan: Plan, { folders, machine }: Site): BaseMounts {
  // The library pins `.git` and the like against renaming before it opens a folder, so that must be there already.
  const fromTmp = [...new Set([...plan.shown, ...plan.writable])].filter((path) => path.startsWith("/tmp/")).sort();
  const args = ["--bind", folders.scratch, "/tmp", ...fromTmp.flatMap((path) => ["--ro-bind-try", path, path])];
  const absent: string[] = [];
  for (const named of foldersToRebuild(plan, machine.home)) {
    const folder = realOrSame(named);
    args.push("--tmpfs", folder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const [path, asNamed] = [join(folder, entry.name), join(named, entry.name)];
      if (entry.isSymbolicLink()) args.push("--symlink", readlinkSync(path), path);
      else if (entry.isFile() && plan.hidden.includes(asNamed)) absent.push(asNamed);
      else if (entry.isFile() || entry.isDirectory()) args.push("--ro-bind-try", path, path);
    }
    args.push("--remount-ro", folder);
  }
  return { args, absent };
}
