import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Environment } from "@sayso/client";
import { realOrSame } from "./folders.ts";

export type Setting = [key: string, value: string];

/** The project's repository, as it was before the agent could touch it. */
export interface Repository {
  /** The folder that its checkouts share, usually `.git`. */
  gitDir: string;
  /** The top folder of the checkout that the run started in. */
  top: string;
  /** The top folders of its other checkouts. */
  worktrees: string[];
  hooks: string;
  /** Every setting that applies to it, the user's included. */
  settings: Setting[];
  /** The files that those settings come from or include. */
  settingsFiles: string[];
  /** What it knows of its remotes' branches, and of each one's default. */
  tracking: Map<string, string>;
  remoteHeads: Map<string, string>;
}

export const LIST_REFS = ["for-each-ref", "--format=%(objectname) %(refname) %(symref)"];
const REMOTE_URL = /^remote\.(.+)\.(?:push)?url$/;

/** Empty if git fails. Only for a repository whose settings the agent cannot have written. */
export function gitOutput(cwd: string, env: Environment, ...args: string[]): string {
  const { status, stdout } = spawnSync("git", args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 26 });
  return status === 0 ? stdout : "";
}

/** Each ref's commit, from the output of `LIST_REFS`. */
export function refsIn(listing: string): Map<string, string> {
  const lines = listing.matchAll(/^([0-9a-f]{40,64}) (refs\/(?!replace\/)\S+) $/gm);
  return new Map([...lines].map(([, commit = "", ref = ""]) => [ref, commit]));
}

/** From the output of `git config --list -z`. */
export function settingsIn(listing: string): Setting[] {
  return [...listing.matchAll(/([^\n\0]+)(?:\n([^\0]*))?\0/g)].map(([, key = "", value = "true"]) => [key, value]);
}

export function settingOf({ settings }: Repository, key: string): string | undefined {
  return settings.findLast(([name]) => name === key)?.[1];
}

export function remoteUrls({ settings }: Repository): [remote: string, url: string][] {
  return settings.flatMap(([key, url]) => (REMOTE_URL.test(key) ? [[key.replace(REMOTE_URL, "$1"), url]] : []));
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

function filesOf(listingWithOrigins: string, top: string): string[] {
  const entries = listingWithOrigins.matchAll(/([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g);
  const files = [...entries].flatMap(([, origin = "", key = "", value = ""]) => {
    if (!origin.startsWith("file:")) return [];
    const file = resolve(top, origin.slice("file:".length));
    const includes = /^include(if\..*)?\.path$/.test(key) && !value.startsWith("~");
    return includes ? [file, resolve(file, "..", value)] : [file];
  });
  return [...new Set(files)];
}

/** None of these git commands reads the working tree, so none runs a filter or a hook. */
export function readRepository(cwd: string, env: Environment): Repository | undefined {
  const git = (...args: string[]): string => gitOutput(cwd, env, ...args);
  const places = ["--git-common-dir", "--show-toplevel", "--git-path", "hooks"];
  const [common, top, hooks] = git("rev-parse", "--path-format=absolute", ...places).split("\n");
  if (!common || !top || !hooks) return undefined;
  const gitDir = realOrSame(common);
  const worktrees = [...git("worktree", "list", "--porcelain").matchAll(/^worktree (.+)$/gm)]
    .map(([, folder = ""]) => folder)
    .filter((folder) => folder !== top && existsSync(folder) && belongsTo(gitDir, folder));
  const settings = settingsIn(git("config", "--list", "-z")).map(
    ([key, value]): Setting => [key, REMOTE_URL.test(key) && !/^[^/]*:|^~/.test(value) ? resolve(top, value) : value],
  );
  const remoteRefs = git(...LIST_REFS, "refs/remotes");
  const heads = [...remoteRefs.matchAll(/^\w+ (\S+) (\S+)$/gm)].map(
    ([, ref = "", target = ""]) => [ref, target] as const,
  );
  return {
    gitDir,
    top,
    worktrees,
    hooks,
    settings,
    settingsFiles: filesOf(git("config", "--list", "--show-origin", "-z"), top),
    tracking: refsIn(remoteRefs),
    remoteHeads: new Map(heads),
  };
}
