import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Environment } from "@sayso/client";
import { realOrSame } from "./folders.ts";

/** The project's repository, as it was before the agent could touch it. */
export interface Repository {
  /** The folder that its checkouts share, usually `.git`. */
  gitDir: string;
  /** The top folder of the checkout that the run started in. */
  top: string;
  /** The top folders of its other checkouts. */
  worktrees: string[];
  hooks: string;
  branch: string | undefined;
  /** Every setting that applies to it, the user's included. */
  settings: [key: string, value: string][];
  /** The files in its checkout that those settings come from or include. */
  settingsFiles: string[];
}

export function settingOf({ settings }: Pick<Repository, "settings">, key: string): string | undefined {
  return settings.findLast(([name]) => name === key)?.[1];
}

/** The sandbox can write git's list of worktrees, so a folder counts only if it names the repository in return. */
function belongsTo(gitDir: string, worktree: string): boolean {
  const pointer = join(worktree, ".git");
  if (realOrSame(pointer) === gitDir) return true;
  try {
    const named = /^gitdir: (.+)/.exec(readFileSync(pointer, "utf8"))?.[1] ?? "";
    return realOrSame(resolve(worktree, named, "../..")) === gitDir;
  } catch {
    return false;
  }
}

/** None of these git commands reads the working tree, so none runs a filter or a hook. */
export function readRepository(cwd: string, env: Environment): Repository | undefined {
  const git = (...args: string[]): string => {
    const { status, stdout } = spawnSync("git", args, { cwd, env, encoding: "utf8" });
    return status === 0 ? stdout : "";
  };
  const places = ["--git-common-dir", "--show-toplevel", "--git-path", "hooks"];
  const [common, top, hooks] = git("rev-parse", "--path-format=absolute", ...places).split("\n");
  if (!common || !top || !hooks) return undefined;
  const gitDir = realOrSame(common);

  const listed = [...git("config", "--list", "--show-origin", "-z").matchAll(/([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g)];
  const settingsFiles = listed.flatMap(([, origin = "", key = "", value = ""]) => {
    if (!origin.startsWith("file:")) return [];
    const file = resolve(top, origin.slice("file:".length));
    return /^include(if\..*)?\.path$/.test(key) && !value.startsWith("~") ? [file, resolve(file, "..", value)] : [file];
  });
  const worktrees = [...git("worktree", "list", "--porcelain").matchAll(/^worktree (.+)$/gm)]
    .map(([, folder = ""]) => folder)
    .filter((folder) => folder !== top && existsSync(folder) && belongsTo(gitDir, folder));
  return {
    gitDir,
    top,
    worktrees,
    hooks,
    branch: git("symbolic-ref", "--short", "--quiet", "HEAD").trim() || undefined,
    settings: listed.map(([whole, , key = "", value = ""]) => [key, whole.includes("\n") ? value : "true"]),
    settingsFiles: [...new Set(settingsFiles)],
  };
}
