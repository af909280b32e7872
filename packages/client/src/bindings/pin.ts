// Closes the gap between the check and the use: what runs names the approved commits, and not a branch that can move.
import { quoteWords } from "@sayso/mandate/effects";
import {
  type Binding,
  type BindingOf,
  BUILTIN_SERVER,
  boundPart,
  type CallContext,
  canonicalJson,
  EXEC_TOOL,
  type PushedRef,
  SaysoError,
} from "@sayso/protocol";
import type { Permission } from "../authorise/authorise.ts";
import { runGit, type Workplace } from "../git/run-git.ts";
import { bindCommand, isPush } from "./command.ts";
import { commandsIn, type LineCommand } from "./line.ts";
import { bindPush, resolvePush } from "./push.ts";
import { readPush } from "./push-words.ts";
import type { Scene } from "./scene.ts";

/** A command's text: variables, then words, then simple redirects. */
const COMMAND_TEXT = /^((?:\w+=[\w.-]*[ \t]+)*)([^<>]*?)((?:[ \t]+[\d&]?>>?(?:&\d|[ \t]*[\w./-]+))*)$/;
const LONGEST_PINNED_TEXT = 4096;

function notCovered(): SaysoError {
  return new SaysoError(
    "binding_changed",
    "The approval does not cover what this command would now act on. Retry to ask again.",
  );
}

/**
 * The card's diff starts where the checkout says that the remote stands, and the agent can write that. So the push
 * succeeds only if the remote does stand there. A lease also forces, which only an approved force may do.
 */
async function leaseFor({ ref, commit, force, shown }: PushedRef, place: Workplace): Promise<string | undefined> {
  if (!commit || shown?.expected === undefined) return undefined;
  const { expected } = shown;
  if (expected && !force && (await runGit(place, ["merge-base", "--is-ancestor", expected, commit])) === undefined)
    throw notCovered();
  return `--force-with-lease=${ref}:${expected ?? ""}`;
}

/** The words after `git push` that send exactly these commits. `options` are the command's own, which may hold a lease. */
export async function pushWords(
  remote: string,
  refs: PushedRef[],
  place: Workplace,
  options: string[] = [],
): Promise<string[]> {
  const leases = await Promise.all(refs.map((ref) => leaseFor(ref, place)));
  const isLeased = options.some((option) => option.startsWith("--force-with-lease"));
  const refspecs = refs.map(
    ({ ref, commit, force }, at) => `${force && !leases[at] && !isLeased ? "+" : ""}${commit ?? ""}:${ref}`,
  );
  // First, so that a client's own rule against `git push --force…` does not take the lease for that.
  const nothingElse = ["--no-follow-tags", "--recurse-submodules=no"];
  return [...nothingElse, ...leases.flatMap((lease) => lease ?? []), ...options, "--", remote, ...refspecs];
}

async function pinnedPush(approved: Binding[], { argv, outerArgv }: LineCommand, scene: Scene): Promise<string[][]> {
  const words = readPush(argv, scene.cwd);
  const push = await resolvePush(words, scene);
  // The commits may have moved on since. Everything else must be as it was.
  const target = ({ remote, refs }: BindingOf<"push">): string =>
    canonicalJson([remote, refs.map(({ ref, commit, force }) => [ref, commit === null, force ?? false])]);
  const pushes = approved.filter((binding) => binding.kind === "push");
  const matches = (await bindPush(words, push, scene)).map((now) =>
    pushes.find((then) => target(then) === target(now)),
  );
  if (!matches[0] || matches.includes(undefined)) throw notCovered();

  const pinned = await pushWords(push.remote, matches[0].refs, { ...scene, cwd: words.cwd }, words.options);
  // `-u` does nothing for a commit.
  const upstreams = push.updates.flatMap(({ branch, ref }) =>
    branch && words.flags.has("setsUpstream")
      ? [
          ["config", `branch.${branch}.remote`, push.remote],
          ["config", `branch.${branch}.merge`, ref],
        ]
      : [],
  );
  const wrapper = outerArgv.slice(0, -argv.length);
  return [[...wrapper, ...words.git, "push", ...pinned], ...upstreams.map((rest) => [...words.git, ...rest])];
}

function commandsOf(line: string, { mandate, context }: Permission, more?: CallContext): LineCommand[] {
  const call = {
    server: BUILTIN_SERVER,
    tool: EXEC_TOOL,
    arguments: { command: line },
    context: { ...context, ...more },
  };
  return commandsIn(call, mandate?.safeVariables);
}

/** A push that is the line's own command, or the end of it. One inside an `sh -c` cannot be rewritten. */
function canBePinned(command: LineCommand): boolean {
  const { argv, outerArgv, altered, cwd } = command;
  return (
    isPush(command) && !altered && cwd !== undefined && quoteWords(outerArgv.slice(-argv.length)) === quoteWords(argv)
  );
}

/**
 * What to run, in order, for one command of a permitted call. A push sends the approved commits themselves, and a
 * package or script is checked once more. Throws `binding_changed` if the approval does not cover the command.
 */
export async function boundCommands(
  permission: Permission,
  argv: string[],
  { cwd, env }: Workplace,
): Promise<string[][]> {
  const { bindings: approved, context } = permission;
  if (!approved) return [argv];
  const scene = { cwd, env, project: context?.project ?? cwd };
  const covered = approved.map((binding) => canonicalJson(boundPart(binding)));
  for (const command of commandsOf(quoteWords(argv), permission, { cwd })) {
    const now = await bindCommand(command, scene);
    if (now[0]?.kind === "push" && canBePinned(command)) return pinnedPush(approved, command, scene);
    if (!now.every((binding) => covered.includes(canonicalJson(binding)))) throw notCovered();
  }
  return [argv];
}

/** A permitted shell line, with each push that can be rewritten replaced by a push of the approved commits. */
export async function boundLine(permission: Permission, line: string, env?: Workplace["env"]): Promise<string> {
  const unbound = permission.bindings?.flatMap((binding) => (binding.kind === "unbound" ? binding.command : [])) ?? [];
  if (!permission.bindings?.some(({ kind }) => kind === "push")) return line;
  let pinned = line;
  const pushes = commandsOf(line, permission).filter(
    (one) => canBePinned(one) && !unbound.includes(quoteWords(one.argv)),
  );
  for (const { outerArgv, cwd = "", start, end } of pushes.toSorted((one, other) => other.start - one.start)) {
    const [, variables, words, redirects] =
      (end - start <= LONGEST_PINNED_TEXT && COMMAND_TEXT.exec(line.slice(start, end))) || [];
    // In text that the shell decodes first, such as backquotes, the offsets are those of all that text.
    const [alone, another] = commandsOf(words ?? "", permission);
    if (!alone || another || quoteWords(alone.outerArgv) !== quoteWords(outerArgv)) continue;
    const [push = outerArgv, ...after] = await boundCommands(permission, outerArgv, { cwd, env });
    const all = [variables + quoteWords(push) + redirects, ...after.map(quoteWords)].join(" && ");
    pinned = pinned.slice(0, start) + (after.length > 0 ? `{ ${all}; }` : all) + pinned.slice(end);
  }
  return pinned;
}
