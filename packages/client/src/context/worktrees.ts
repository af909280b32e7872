import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const MOST_WORKTREES = 200;

/** Undefined if the file is missing, or is not the small file that git writes. */
function pathIn(file: string): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > 8192) return undefined;
    const text = readFileSync(file, "utf8")
      .replace(/^gitdir: /, "")
      .trimEnd();
    return realpathSync(resolve(dirname(file), text));
  } catch {
    return undefined;
  }
}

/** The agent can write one of the two files that tie a worktree to its repository, so each must point to the other. */
function worktreeOf(record: string): string | undefined {
  const link = pathIn(join(record, "gitdir"));
  return link && basename(link) === ".git" && pathIn(link) === record ? dirname(link) : undefined;
}

/** The top folders of a project's other checkouts. */
export function worktreesOf(project: string): string[] {
  try {
    const top = realpathSync(project);
    const own = pathIn(join(top, ".git"));
    if (own && worktreeOf(own) !== top) return [];
    const repository = own ? dirname(dirname(own)) : join(top, ".git");
    const records = readdirSync(join(repository, "worktrees")).sort().slice(0, MOST_WORKTREES);
    const linked = records.flatMap((name) => worktreeOf(join(repository, "worktrees", name)) ?? []);
    const main = basename(repository) === ".git" ? [dirname(repository)] : [];
    return [...main, ...linked].filter((checkout) => checkout !== top);
  } catch {
    return [];
  }
}
