// The commits and the diff that a card shows for a push.
import { join } from "node:path";
import { type Changes, type PushedRef, SaysoError } from "@sayso/protocol";
import { type ObjectReader, withObjects } from "../git/objects.ts";
import { checkoutTop } from "../git/repository.ts";
import type { Workplace } from "../git/run-git.ts";
import { shortened } from "../runs/describe-run.ts";
import { cutToBytes, type Scene, Unbindable } from "./scene.ts";

const MOST_COMMITS = 30;
const MOST_FILES = 100;
const LONGEST_LINE = 200;
const LONGEST_DIFF_READ = 8 * 2 ** 20;
const DIFF = ["diff-tree", "-r", "--find-renames"];

export interface Tracking {
  /** The remote's branches as this checkout last saw them, by their full names there. */
  tracked: Map<string, string>;
  /** Whether the push goes to the one place that those were fetched from. */
  tracksTarget: boolean;
  /** Whether a fetch tracks every branch, so that one which is not tracked should not exist. */
  tracksAll: boolean;
}

type Show = NonNullable<Scene["show"]>;
type ChangedFile = Changes["files"][number] & { paths: string[] };

async function read(git: ObjectReader, args: string[], input?: string): Promise<string> {
  const output = await git(args, { input });
  if (output === undefined) throw new Unbindable("Git cannot read the commits that this would push.");
  return output;
}

function changedFiles(numstat: string): ChangedFile[] {
  // A rename has an empty path, and then both names.
  return [...numstat.matchAll(/(\S+)\t(\S+)\t(?:\0([^\0]*)\0)?([^\0]*)\0/g)].map(
    ([, added, removed, from, path = ""]) => ({
      path,
      paths: from === undefined ? [path] : [from, path],
      ...(added !== "-" && { added: Number(added), removed: Number(removed) }),
    }),
  );
}

/** The smallest files go whole, so that a lockfile cannot crowd out the code. */
function fitted(diff: string, bytes: number): string {
  const sections = diff.split(/^(?=diff --git )/m).map((text) => ({ text }));
  let left = bytes;
  for (const section of sections.toSorted((one, other) => one.text.length - other.text.length)) {
    const fits = cutToBytes(section.text, left);
    section.text = fits === section.text || /^@@.*\n./m.test(fits) ? fits : "";
    left -= Buffer.byteLength(section.text);
  }
  return sections.map(({ text }) => text).join("");
}

async function filesAndDiff(
  git: ObjectReader,
  trees: string[],
  top: string,
  show: Show,
): Promise<Pick<Changes, "files" | "fileCount" | "diff" | "cut">> {
  const all = changedFiles(await read(git, [...DIFF, "--numstat", "-z", ...trees]));
  const listed = all.slice(0, MOST_FILES).map((file) => ({
    ...file,
    hidden: file.paths.some((path) => show.isHidden(join(top, path))) || undefined,
  }));
  const visible = listed.flatMap(({ hidden, paths }) => (hidden ? [] : paths));
  // Where a file has become a folder, its name would also match the files in there.
  const beneath = all
    .flatMap(({ paths }) => paths)
    .filter((path) => !visible.includes(path) && visible.some((one) => path.startsWith(`${one}/`)));
  const pathspecs = [
    ...visible.map((path) => `:(literal)${path}`),
    ...beneath.map((path) => `:(literal,exclude)${path}`),
  ];
  const whole =
    visible.length > 0
      ? await git([...DIFF, "--patch", ...trees, "--", ...pathspecs], { cutAt: LONGEST_DIFF_READ })
      : "";
  const diff = fitted(whole ?? "", show.bytes);
  const files = listed.map(({ paths: _paths, ...file }) => file);
  // A name that is not UTF-8 cannot be given back to git, and its file is then missing.
  const isWhole =
    diff === whole &&
    (diff.match(/^diff --git /gm)?.length ?? 0) >= all.length - listed.filter(({ hidden }) => hidden).length;
  return { files, fileCount: all.length, diff, cut: !isWhole || undefined };
}

/** What is new to the ref if the checkout tracks it, and otherwise what is new to the remote. */
export async function changesOf(
  { ref, commit: id, force }: PushedRef,
  { tracked, tracksTarget, tracksAll }: Tracking,
  place: Workplace,
  show: Show,
): Promise<Changes | undefined> {
  if (id === null) return undefined;
  const top = (await checkoutTop(place)) ?? place.project ?? place.cwd;
  return withObjects(place, async (git) => {
    const commit = (await git(["rev-parse", "--verify", `${id}^{commit}`]))?.trim();
    if (!commit) return undefined;
    const tip = tracked.get(ref);
    if (tip && tracksTarget && !force && (await git(["merge-base", "--is-ancestor", tip, commit])) === undefined) {
      const message = `The remote's ${ref} has commits that this push lacks, so git would refuse it. Fetch and rebase first.`;
      throw new SaysoError("cannot_bind", message);
    }
    const range = [commit, ...(tip ? [tip] : [...tracked.values()]).map((known) => `^${known}`)].join("\n");
    const walked = (await read(git, ["rev-list", "--boundary", "--stdin"], range)).split("\n").filter(Boolean);
    const added = walked.filter((line) => !line.startsWith("-"));
    const forkedAt = added.length === 0 ? commit : walked.find((line) => line.startsWith("-"))?.slice(1);
    const base = tip ?? forkedAt ?? null;

    const log = ["log", "--stdin", `--max-count=${MOST_COMMITS}`, "-z", "--format=%H%n%an%n%s"];
    const commits = (await read(git, log, range))
      .split("\0")
      .filter(Boolean)
      .map((entry) => {
        const [id = "", author, subject] = entry.split("\n");
        return { id, author: shortened(author, LONGEST_LINE) ?? "", subject: shortened(subject, LONGEST_LINE) ?? "" };
      });
    const before = base ?? (await read(git, ["hash-object", "-t", "tree", "--stdin"])).trim();
    const isNewBranch = tracksAll && base !== null && ref.startsWith("refs/heads/");
    const expected = tracksTarget ? (tip ?? (isNewBranch ? null : undefined)) : undefined;
    return {
      base,
      expected,
      commits,
      commitCount: added.length,
      ...(await filesAndDiff(git, [before, commit], top, show)),
    };
  });
}
