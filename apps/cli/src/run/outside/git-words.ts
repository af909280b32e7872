import { resolve } from "node:path";

/** A git command that talks to a remote. */
export interface RemoteCommand {
  /** After each `-C`. */
  cwd: string;
  verb: string;
  /** Each option with its value, if that is a word of its own. */
  options: string[][];
  /** The remote, and then the refs. */
  operands: string[];
}

const VERBS = ["push", "fetch", "pull", "ls-remote", "remote show", "remote update", "remote prune"];
const TAKES_VALUE =
  /^(-[oXsj]|--(push-option|strategy(-option)?|depth|deepen|shallow-(since|exclude)|jobs|sort|filter|server-option|refmap|negotiation-tip))$/;
/** These name a program or another remote. Git takes any abbreviation of an option. */
const UNCONTAINABLE = /^--(upl|rece|exe|rep|mu)/;

/** Follows the options that only choose a folder or a pager. */
export function withoutFolderOptions([, ...words]: string[], from: string): { words: string[]; cwd: string } {
  let cwd = from;
  while (["-C", "-P", "--no-pager"].includes(words[0] ?? "")) {
    if (words.shift() === "-C") cwd = resolve(cwd, words.shift() ?? "");
  }
  return { words, cwd };
}

/** `undefined` for any other command, and for one whose options could make git run a program. */
export function readRemoteCommand(argv: string[], from: string): RemoteCommand | undefined {
  const { words, cwd } = withoutFolderOptions(argv, from);
  const verb = words.splice(0, words[0] === "remote" ? 2 : 1).join(" ");
  if (!VERBS.includes(verb) || words.some((word) => UNCONTAINABLE.test(word))) return undefined;
  const command: RemoteCommand = { cwd, verb, options: [], operands: [] };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === "--") command.operands.push(...words.splice(0));
    else if (!word.startsWith("-")) command.operands.push(word);
    else command.options.push(TAKES_VALUE.test(word) ? [word, ...words.splice(0, 1)] : [word]);
  }
  return command;
}

/** The remotes that a command names. */
export function remotesIn({ verb, operands }: RemoteCommand): (string | undefined)[] {
  return [operands[0], ...(verb.startsWith("remote ") ? operands.slice(1) : [])];
}

/** With `--` before the remote, git cannot take it for an option's value, and the next word for the remote. */
export function outsideWords(argv: string[]): string[] {
  const command = readRemoteCommand(argv, "/");
  if (!command) return ["git", ...withoutFolderOptions(argv, "/").words];
  return ["git", ...command.verb.split(" "), ...command.options.flat(), "--", ...command.operands];
}

const FETCH_OPTION = /^(-[ptf]|--(no-)?(prune|tags|all|force|unshallow|depth|deepen|shallow-\w+|jobs)(=.*)?)$/;

/** A pull is a fetch, which needs the user's sign-in, and a merge, which runs the project's hooks and filters. */
export function splitPull({ options, operands }: RemoteCommand): { fetch: string[]; merge: string[] } {
  const isForFetch = ([name = ""]: string[]): boolean => FETCH_OPTION.test(name);
  return {
    fetch: ["git", "fetch", ...options.filter(isForFetch).flat(), "--", ...operands],
    merge: ["git", "pull", ...options.filter((option) => !isForFetch(option)).flat(), "."],
  };
}
