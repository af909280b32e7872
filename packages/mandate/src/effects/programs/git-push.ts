import type { ShellWord } from "../../shell/model.ts";
import { has, type Reading, type Repository } from "../usage.ts";

/** They count as the default branch whatever a repository says. */
const ALWAYS_DEFAULT = ["main", "master"];
/** For when the client has not said whether a name is a tag's. */
const LIKE_A_VERSION = /(^|[/@_-])v?\d+\.\d+|^v\d+$/;

/** A URL or a path is not one of the repository's own remotes. */
export function checkRemote(word: ShellWord | undefined, reading: Reading): void {
  if (!word) return;
  if (!word.known) reading.unsure = true;
  else if (!/^\w[\w-]*$/.test(word.text)) reading.values.push({ role: "url", word });
}

export function readPush(reading: Reading, repository: Repository): void {
  const [remote, ...refspecs] = reading.operands;
  checkRemote(remote, reading);
  if (repository.redirectsPush || remote?.known === false) reading.maybe.add("push-default");
  if (refspecs.length === 0 && !has(reading, "--tags")) pushesCurrent(reading, repository);
  for (const { text, known } of refspecs) {
    if (known) readRefspec(text, reading, repository);
    else pushesTo(null, reading, repository);
  }
}

function readRefspec(text: string, reading: Reading, repository: Repository): void {
  const [source = "", destination] = text.replace(/^\+/, "").split(/:(?=[^:]*$)/);
  if (text.startsWith("+") || (source === "" && destination)) reading.deeds.add("force-push");
  const target = destination ?? source;
  const branch = /^(?:refs\/)?heads\/(.*)/s.exec(target)?.[1];
  if (destination === undefined && (target === "HEAD" || target === "@")) pushesCurrent(reading, repository);
  // The remote's `HEAD` stands for its default branch.
  else if (/(^|[/_])HEAD$|^@$/.test(target)) pushesTo(null, reading, repository);
  else if (target === "" || target.includes("*")) reading.deeds.add("push-default");
  else if (branch !== undefined) pushesTo(branch, reading, repository);
  else if (/^(refs\/|tags\/|tag$)/.test(target)) reading.deeds.add("push-tag");
  else {
    // Git takes a bare destination for a tag if it or the source is one.
    const names = [...new Set([source, target])].filter((name) => name !== "HEAD");
    const tags = names.map((name) => (name.startsWith("refs/tags/") ? true : repository.isTag(name)));
    const suspect = (name: string, at: number): boolean => {
      return tags[at] === undefined && LIKE_A_VERSION.test(name) && !repository.branches.includes(name);
    };
    if (tags.includes(true)) reading.deeds.add("push-tag");
    else pushesTo(target, reading, repository);
    if (names.some(suspect)) reading.maybe.add("push-tag");
  }
}

function pushesCurrent(reading: Reading, repository: Repository): void {
  const { branches } = repository;
  for (const branch of branches) pushesTo(branch, reading, repository, branches.length === 1);
}

function pushesTo(branch: string | null, reading: Reading, { defaultBranch }: Repository, surely = true): void {
  reading.branches.push(branch);
  const isDefault = branch !== null && [...ALWAYS_DEFAULT, defaultBranch?.toLowerCase()].includes(branch.toLowerCase());
  if (isDefault && surely) reading.deeds.add("push-default");
  else {
    reading.deeds.add("push");
    if (isDefault || branch === null || defaultBranch === undefined) reading.maybe.add("push-default");
  }
}
