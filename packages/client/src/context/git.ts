import { lstatSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { ContextNeeds } from "@sayso/mandate";
import type { CallContext } from "@sayso/protocol";
import type { Environment } from "../folders.ts";
import { runGitNow, type Workplace } from "../git/run-git.ts";
import { realTargets } from "./links.ts";

type GitFacts = NonNullable<CallContext["git"]>;

/** Past these a fact is left out, which makes it unknown. */
const MOST_FOLDERS = 16;
const MOST_NAMES = 1000;

/** The facts about the repository that a mandate needs. What git cannot tell is left out. */
export function gitFacts(place: Workplace, needs: NonNullable<ContextNeeds["git"]>): GitFacts {
  const names = needs.tags.slice(0, MOST_NAMES);
  return {
    ...(needs.branches && branchFacts(place, names)),
    ...(names.length > 0 && tagFacts(place, names)),
    ...(needs.ignored.length > 0 && ignoredFacts(place, needs.ignored.slice(0, MOST_NAMES))),
  };
}

const linesOf = (output: string | undefined): string[] => output?.split("\n").filter(Boolean) ?? [];

function branchFacts(place: Workplace, pushed: string[]): GitFacts {
  const settings = runGitNow(place, ["config", "--list", "-z"]);
  if (settings === undefined) return {};
  const branch = /^refs\/heads\/(.+)/.exec(runGitNow(place, ["symbolic-ref", "-q", "HEAD"]) ?? "")?.[1];
  const defaultBranch = namedByCi(place.env ?? process.env) ?? defaultBranchOf(place);
  const redirectsPush = settingsRedirect(settings, [...pushed, branch ?? ""]);
  return {
    ...(branch && { branch }),
    ...(defaultBranch && { defaultBranch }),
    ...(redirectsPush && { redirectsPush }),
  };
}

/** A checkout made by CI does not record its remote's default branch. */
function namedByCi({ CI_DEFAULT_BRANCH, GITHUB_EVENT_PATH }: Environment): string | undefined {
  if (CI_DEFAULT_BRANCH || !GITHUB_EVENT_PATH) return CI_DEFAULT_BRANCH || undefined;
  try {
    const name: unknown = JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8")).repository.default_branch;
    return typeof name === "string" ? name : undefined;
  } catch {
    return undefined;
  }
}

/** Where `origin/HEAD` is not set, a usual name counts if no other usual name competes with it. */
function defaultBranchOf(place: Workplace): string | undefined {
  const named = runGitNow(place, ["symbolic-ref", "-q", "refs/remotes/origin/HEAD"]);
  if (named) return /^refs\/remotes\/origin\/(.+)/.exec(named)?.[1];
  const usual = ["main", "master", "develop", "trunk"].flatMap((name) => [
    `refs/heads/${name}`,
    `refs/remotes/*/${name}`,
  ]);
  const refs = linesOf(runGitNow(place, ["for-each-ref", "--format=%(refname)", ...usual]));
  const [name, ...others] = new Set(
    refs.map((ref) => basename(ref)).filter((each) => usual.includes(`refs/heads/${each}`)),
  );
  // Main and master count as the default anyway.
  const rivals = [name, ...others].filter((each) => each !== "main" && each !== "master");
  return rivals.length > 1 ? undefined : (rivals[0] ?? name);
}

function settingsRedirect(listed: string, branches: string[]): boolean {
  const settings = new Map(listed.split("\0").map((entry) => entry.split("\n", 2) as [string, string | undefined]));
  const isOn = (value = "true"): boolean => !/^(false|no|off|0|check|)$/i.test(value);
  const mode = settings.get("push.default");
  const goesElsewhere = (branch: string): boolean => {
    return (settings.get(`branch.${branch}.merge`) ?? `refs/heads/${branch}`) !== `refs/heads/${branch}`;
  };
  return (
    mode === "matching" ||
    ((mode === "upstream" || mode === "tracking") && branches.some(goesElsewhere)) ||
    [...settings].some(
      ([key, value]) => /^(remote\..+\.(push|mirror)|push\.(followtags|recursesubmodules))$/.test(key) && isOn(value),
    )
  );
}

function tagFacts(place: Workplace, names: string[]): GitFacts {
  const listed = runGitNow(place, ["for-each-ref", "--format=%(refname)", ...names.map((name) => `refs/tags/${name}`)]);
  const tags = new Set(linesOf(listed));
  return listed === undefined
    ? {}
    : { tags: Object.fromEntries(names.map((name) => [name, tags.has(`refs/tags/${name}`)])) };
}

/** Each folder is asked about on its own, since it may be in another checkout. */
function ignoredFacts(place: Workplace, paths: string[]): GitFacts {
  const facts: [string, boolean][] = [];
  const byFolder = new Map<string, string[]>();
  // `rm -r link/` empties the link's target.
  const targets = realTargets(paths) ?? {};
  const real = (path: string): string => targets[path] ?? path;
  for (const path of paths) {
    const found = lookAt(real(path));
    if (!found) facts.push([path, true]);
    // A checkout is never ignored, whatever the one around it says.
    else if (found.isDirectory() && lookAt(join(path, ".git"))) facts.push([path, false]);
    else byFolder.set(dirname(real(path)), [...(byFolder.get(dirname(real(path))) ?? []), path]);
  }
  for (const [folder, inside] of [...byFolder].slice(0, MOST_FOLDERS)) {
    const args = ["--literal-pathspecs", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"];
    // The checkout's own settings say what it ignores, and not those of a snapshot that `GIT_DIR` names.
    const env = { ...(place.env ?? process.env), GIT_DIR: undefined };
    const listed = runGitNow({ ...place, cwd: folder, env }, [...args, ...inside.map((path) => basename(real(path)))]);
    const holdingWork = new Set(listed?.split("\0").map((file) => file.split("/", 1)[0]));
    if (listed !== undefined) for (const path of inside) facts.push([path, !holdingWork.has(basename(real(path)))]);
  }
  return facts.length > 0 ? { ignored: Object.fromEntries(facts) } : {};
}

function lookAt(path: string): ReturnType<typeof lstatSync> {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
