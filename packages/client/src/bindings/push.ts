// Works out what `git push` would send, by git's own rules and without reaching the remote.
import type { BindingOf, PushedRef } from "@sayso/protocol";
import { checkoutTop, shownAddress } from "../git/repository.ts";
import { gitLine, runGit, type Workplace } from "../git/run-git.ts";
import { changesOf, type Tracking } from "./changes.ts";
import type { PushWords } from "./push-words.ts";
import { type Scene, Unbindable } from "./scene.ts";

const MOST_REFS = 100;
const MOST_REFS_SHOWN = 3;
const BRANCHES = "refs/heads/";
const TAGS = "refs/tags/";

export interface Update {
  ref: string;
  commit: string | null;
  force: boolean;
  /** The local branch that it comes from, if any. */
  branch?: string;
}

export interface Push extends Tracking {
  /** As git is told it: a name or an address. */
  remote: string;
  addresses: string[];
  updates: Update[];
}

interface Repository {
  place: Workplace;
  settings: Map<string, string>;
  refs: Map<string, string>;
  branch: string | undefined;
}

const isOn = (setting: string | undefined): boolean => setting !== undefined && !/^(?:false|no|off|0)$/i.test(setting);

function pairs(text: string, between: string, within: string): [string, string][] {
  return text.split(between).flatMap((item): [string, string][] => {
    const [key = "", ...value] = item.split(within);
    return key ? [[key, value.join(within)]] : [];
  });
}

async function openRepository(place: Workplace): Promise<Repository> {
  const [settings, refs, branch] = await Promise.all([
    runGit(place, ["config", "--list", "-z"]),
    runGit(place, ["for-each-ref", "--format=%(refname) %(objectname)"]),
    gitLine(place, "branch", "--show-current"),
  ]);
  if (settings === undefined || refs === undefined) throw new Unbindable("Git cannot read a repository here.");
  return { place, branch, settings: new Map(pairs(settings, "\0", "\n")), refs: new Map(pairs(refs, "\n", " ")) };
}

function defaultRemote({ settings, branch }: Repository): string {
  const choices = [`branch.${branch}.pushremote`, "remote.pushdefault", `branch.${branch}.remote`];
  return choices.map((key) => settings.get(key)).find(Boolean) ?? "origin";
}

async function addressesOf({ place, settings }: Repository, remote: string): Promise<string[]> {
  const named = await gitLine(place, "remote", "get-url", "--push", "--all", "--", remote);
  if (named) return named.split("\n");
  if (!/[/:.]/.test(remote)) throw new Unbindable(`This checkout has no remote named ${remote}.`);
  const isRedirected = [...settings.keys()].some(
    (key) => /^url\..*\.pushinsteadof$/s.test(key) || key.startsWith(`remote.${remote}.`),
  );
  const address = !isRedirected && (await gitLine(place, "ls-remote", "--get-url", "--", remote));
  if (!address) throw new Unbindable("Git's settings may send this push to another address.");
  return [address];
}

/** Where a branch goes when the command does not say. */
function targetOf({ settings }: Repository, source: string): string {
  const followsUpstream = /^(?:upstream|tracking)$/.test(settings.get("push.default") ?? "");
  return (followsUpstream && settings.get(`branch.${source.slice(BRANCHES.length)}.merge`)) || source;
}

function defaultRefspec({ settings, branch }: Repository, remote: string): string {
  const mode = settings.get("push.default") ?? "simple";
  if (!branch || mode === "matching" || mode === "nothing") throw new Unbindable("The command names no branch.");
  const upstream = settings.get(`branch.${branch}.remote`) === remote && settings.get(`branch.${branch}.merge`);
  if (mode === "simple" && upstream && upstream !== BRANCHES + branch)
    throw new Unbindable("Git will refuse this push, since the branch's upstream has another name.");
  return BRANCHES + branch;
}

async function updateFor(repository: Repository, refspec: string, tracked: Map<string, string>): Promise<Update> {
  const { place, refs } = repository;
  const [, plus, from = "", to] = /^(\+?)(.*?)(?::([^:]*))?$/s.exec(refspec) ?? [];
  if (refspec.includes("*") || /^[-^]/.test(from) || to === "") throw new Unbindable(`${refspec} can match any ref.`);
  const commit = from ? await gitLine(place, "rev-parse", "--verify", "--quiet", from) : null;
  if (commit === undefined) throw new Unbindable(`This checkout has nothing named ${from}.`);
  const source = (from && (await gitLine(place, "rev-parse", "--symbolic-full-name", from))) || "";
  const update = {
    commit,
    force: plus === "+",
    branch: source.startsWith(BRANCHES) ? source.slice(BRANCHES.length) : undefined,
  };
  if (to === undefined) {
    if (!source.startsWith("refs/")) throw new Unbindable(`The command does not say where ${from} goes.`);
    return { ...update, ref: update.branch && from !== "HEAD" ? targetOf(repository, source) : source };
  }
  if (to.startsWith("refs/")) return { ...update, ref: to };
  if (tracked.has(`refs/${to}`)) return { ...update, ref: `refs/${to}` };
  const isTag = !tracked.has(BRANCHES + to) && (source.startsWith(TAGS) || refs.has(TAGS + to));
  return { ...update, ref: (isTag ? TAGS : BRANCHES) + to };
}

/** The annotated tags that `--follow-tags` would add, as far as can be told without asking the remote. */
async function followedTags({ place }: Repository, updates: Update[], tracked: Map<string, string>): Promise<Update[]> {
  const tips = updates.flatMap(({ commit }) => commit ?? []);
  const input = [...tips, ...[...tracked.values()].map((id) => `^${id}`)].join("\n");
  const [commits = "", tags = ""] = await Promise.all([
    runGit(place, ["rev-list", "--stdin"], { input }),
    runGit(place, ["for-each-ref", "--format=%(refname) %(objectname) %(*objectname)", TAGS]),
  ]);
  const sent = new Set([...tips, ...commits.split("\n").filter(Boolean)]);
  return tags.split("\n").flatMap((line) => {
    const [ref = "", commit = "", tagged = ""] = line.split(" ");
    return sent.has(tagged) && !updates.some((update) => update.ref === ref) ? [{ ref, commit, force: false }] : [];
  });
}

export async function resolvePush({ cwd, flags, refspecs, ...words }: PushWords, around: Workplace): Promise<Push> {
  const place = { ...around, cwd };
  const repository = await openRepository(place);
  const { settings, refs } = repository;
  const remote = words.remote ?? defaultRemote(repository);
  if (settings.has(`remote.${remote}.push`) || isOn(settings.get(`remote.${remote}.mirror`)))
    throw new Unbindable("Git's settings choose the refs that this push sends.");
  const addresses = await addressesOf(repository, remote);
  const under = (prefix: string): [string, string][] => [...refs].filter(([ref]) => ref.startsWith(prefix));
  const tracking = `refs/remotes/${remote}/`;
  const tracked = new Map(under(tracking).map(([ref, id]) => [BRANCHES + ref.slice(tracking.length), id]));

  const whole = [...(flags.has("branches") ? under(BRANCHES) : []), ...(flags.has("tags") ? under(TAGS) : [])];
  if (refspecs.length + whole.length > MOST_REFS) throw new Unbindable(`It pushes more than ${MOST_REFS} refs.`);
  const isSpelled = refspecs.length > 0 || flags.has("branches") || flags.has("tags") || flags.has("deletes");
  const updates: Update[] = whole.map(([ref, commit]) => ({ ref, commit, force: false }));
  for (const refspec of isSpelled ? refspecs : [defaultRefspec(repository, remote)])
    updates.push(await updateFor(repository, flags.has("deletes") ? `:${refspec}` : refspec, tracked));
  if (flags.has("followsTags") || (!flags.has("noTags") && isOn(settings.get("push.followtags"))))
    updates.push(...(await followedTags(repository, updates, tracked)));
  if (updates.length === 0 || updates.length > MOST_REFS) throw new Unbindable(`It pushes ${updates.length} refs.`);

  const top = (await checkoutTop(place)) ?? cwd;
  return {
    remote,
    addresses: addresses.map((address) => shownAddress(address, top)),
    updates: updates.map((update) => ({ ...update, force: update.force || flags.has("force") })),
    tracked,
    tracksAll: settings.get(`remote.${remote}.fetch`) === `+${BRANCHES}*:${tracking}*`,
    tracksTarget: addresses.length === 1 && addresses[0] === (await gitLine(place, "remote", "get-url", "--", remote)),
  };
}

/** One binding for each address that the remote has. */
export async function bindPush(words: PushWords, push: Push, { show, ...around }: Scene): Promise<BindingOf<"push">[]> {
  const showing = show && { ...show, bytes: show.bytes / Math.min(push.updates.length, MOST_REFS_SHOWN) };
  const refs = await Promise.all(
    push.updates.map(async ({ ref, commit, force }, at): Promise<PushedRef> => {
      const bound = { ref, commit, force: force || words.flags.has("lease") || undefined };
      const isShown = showing && at < MOST_REFS_SHOWN;
      return isShown
        ? { ...bound, shown: await changesOf(bound, push, { ...around, cwd: words.cwd }, showing) }
        : bound;
    }),
  );
  return push.addresses.map((remote, at) => ({
    kind: "push",
    remote,
    refs: at === 0 ? refs : refs.map((ref) => ({ ...ref, shown: undefined })),
  }));
}
