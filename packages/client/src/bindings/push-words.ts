import { resolve } from "node:path";
import { Unbindable } from "./scene.ts";

const HARMLESS_GIT_OPTION = /^(?:-P|--no-pager|--no-optional-locks)$/;
/** They do not change which refs go where, so a push of the bound commits keeps them. */
const KEPT =
  /^(?:-[qv46]|--(?:no-)?(?:quiet|verbose|progress|porcelain|verify|atomic|thin|signed(?:=.*)?|force-if-includes|force-with-lease(?:=.*)?)|--ipv[46]|--push-option=.*|--(?:no-recurse-submodules|recurse-submodules=(?:no|check)))$/s;
const FLAGS = {
  "-f": "force",
  "--force": "force",
  "-d": "deletes",
  "--delete": "deletes",
  "-u": "setsUpstream",
  "--set-upstream": "setsUpstream",
  "-n": "dryRun",
  "--dry-run": "dryRun",
  "--all": "branches",
  "--branches": "branches",
  "--tags": "tags",
  "--follow-tags": "followsTags",
  "--no-follow-tags": "noTags",
} as const;

type Flag = (typeof FLAGS)[keyof typeof FLAGS] | "lease";

export interface PushWords {
  /** `git` and its own options. */
  git: string[];
  cwd: string;
  options: string[];
  flags: Set<Flag>;
  remote: string | undefined;
  refspecs: string[];
}

function folderOf(git: string[], cwd: string): string {
  let folder = cwd;
  for (let at = 1; at < git.length; at++) {
    if (git[at] === "-C") folder = resolve(folder, git[++at] ?? "");
    else if (!HARMLESS_GIT_OPTION.test(git[at] ?? "")) throw new Unbindable(`${git[at]} can change what git pushes.`);
  }
  return folder;
}

export function readPush(argv: string[], cwd: string): PushWords {
  const at = argv.findIndex((word, place) => word === "push" && argv[place - 1] !== "-C");
  const [git, words] = [argv.slice(0, at), argv.slice(at + 1)];
  const push = { git, cwd: folderOf(git, cwd), options: [] as string[], flags: new Set<Flag>() };
  const operands: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === "--") operands.push(...words.splice(0));
    else if (!word.startsWith("-")) operands.push(word);
    else if (word === "-o" || word === "--push-option") push.options.push(`--push-option=${words.shift() ?? ""}`);
    else if (/^-[a-z46]{2,}$/.test(word) && !word.includes("o"))
      words.unshift(...[...word.slice(1)].map((one) => `-${one}`));
    else if (Object.hasOwn(FLAGS, word)) push.flags.add(FLAGS[word as keyof typeof FLAGS]);
    else if (KEPT.test(word)) push.options.push(word);
    else throw new Unbindable(`Sayso cannot tell what a push with ${word} sends.`);
  }
  if (push.options.some((option) => option.startsWith("--force-with-lease"))) push.flags.add("lease");
  const [remote, ...named] = operands;
  // `tag v1` is short for one refspec.
  const refspecs = named.flatMap((word, place) =>
    word === "tag" && place + 1 < named.length ? [] : named[place - 1] === "tag" ? `refs/tags/${word}` : word,
  );
  return { ...push, remote, refspecs };
}
