// Answers the stand-ins. Each command runs where it belongs: most stay inside, and none leaves without `runIfPermitted`.
import { writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Environment } from "@sayso/client";
import { type CommandEffects, effectsOf, needsOutside, quoteWords } from "@sayso/mandate/effects";
import { BUILTIN_SERVER, conform, OUTSIDE_TOOL } from "@sayso/protocol";
import * as z from "zod/mini";
import type { Asker } from "../asker.ts";
import type { Command } from "../commands.ts";
import { gitSettings, withoutWritablePaths } from "../environment.ts";
import { realOrSame } from "../folders.ts";
import { localRunner } from "../relay/process.ts";
import { COMMAND_VARIABLE, type Runner, STAYS_INSIDE, type Start } from "../relay/runner.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { FORGE_PROGRAMS, OUTSIDE_PROGRAM } from "../stand-ins.ts";
import type { Checkout } from "./checkout.ts";
import { outsideWords, type RemoteCommand, readRemoteCommand, remotesIn, splitPull } from "./git-words.ts";
import { Remotes } from "./remotes.ts";
import { type Departure, runIfPermitted } from "./way-out.ts";

const word = z.string().check(z.regex(/^[^\0]*$/));
const startSchema = z.object({
  argv: z.array(word),
  cwd: word.check(z.refine(isAbsolute)),
  env: z.record(z.string(), word),
  input: z.optional(z.boolean()),
  merged: z.optional(z.boolean()),
});

/** The options by which `gh` sends a file's text. */
const SENDS_FILE = /^(--(?:body-file|notes-file|input|field)|-F)(?:=(.*))?$/s;

const WITHOUT_HOOKS = gitSettings([
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", "false"],
]);

function effectsIn(argv: string[], cwd?: string): CommandEffects[] {
  const call = { server: BUILTIN_SERVER, tool: OUTSIDE_TOOL, arguments: { command: quoteWords(argv) } };
  return effectsOf({ ...call, context: { cwd } });
}

/** Behind a wrapper such as `timeout`, git would work in the agent's checkout and not in a snapshot. */
function usesRepository(argv: string[]): boolean {
  return effectsIn(argv).some(({ name }) => ["git", ...FORGE_PROGRAMS].includes(name.split(" ")[0] ?? ""));
}

export class Exit {
  readonly remotes: Remotes | undefined;
  private readonly sandbox: Sandbox;
  private readonly asker: Asker;
  private readonly runHere: Runner;

  /** `contain` is the words that run a program in the sandbox. */
  constructor(sandbox: Sandbox, asker: Asker, contain: string[]) {
    const { repository, folders } = sandbox.site;
    this.sandbox = sandbox;
    this.asker = asker;
    this.runHere = localRunner(folders.private);
    this.remotes = repository && new Remotes(sandbox, repository, () => this.env, contain);
  }

  /** The user's variables. None comes from the sandbox. */
  private get env(): Environment {
    return {
      ...withoutWritablePaths(this.sandbox.site.machine.env, this.sandbox.plan.writable),
      GIT_TERMINAL_PROMPT: "0",
    };
  }

  /** `sent` comes from the sandbox. */
  async answer(sent: Start, streams: Departure["streams"], running: Map<string, Command>): Promise<number> {
    const start = conform(startSchema, sent, "invalid_input", "The command");
    const insists = start.argv[0] === OUTSIDE_PROGRAM;
    const argv = insists ? start.argv.slice(1) : start.argv;
    const [program] = argv;
    if (!program) throw new Error(`Usage: ${OUTSIDE_PROGRAM} COMMAND [ARGUMENT…]`);
    const command = running.get(start.env[COMMAND_VARIABLE] ?? "");
    const cwd = realOrSame(this.sandbox.fromOutside(start.cwd));
    const departure = { argv, cwd, env: this.env, command, streams };

    if (program === "git") {
      const git = readRemoteCommand(argv, start.cwd);
      const isOwn = git && remotesIn(git).every((remote) => this.remotes?.isTrusted(remote));
      const checkout = isOwn && (await this.remotes?.checkoutAt(git.cwd));
      if (checkout && this.remotes) return this.runGit(git, checkout, this.remotes, departure, start);
      if (!insists) return STAYS_INSIDE;
    }
    const isListed = command?.permission?.verdict.outside?.includes(quoteWords(argv));
    if (!insists && !isListed && !needsOutside(argv)) return STAYS_INSIDE;
    if (FORGE_PROGRAMS.includes(program)) return this.runForge(departure, start);
    if (program !== "git" && usesRepository(argv)) {
      throw new Error(`Run git and gh by their plain names, without ${OUTSIDE_PROGRAM}. They ask by themselves.`);
    }
    return runIfPermitted(departure, this.asker, async (words, byPerson) => {
      if (program === "git" && !byPerson)
        throw new Error("By a rule, git leaves the sandbox only for the project's own remotes.");
      const env = program === "git" ? { ...this.env, ...WITHOUT_HOOKS } : this.env;
      // It gets no input, which nobody has seen.
      return (await this.runHere({ argv: words, cwd, env, merged: start.merged }, streams)).code;
    });
  }

  private async runGit(
    git: RemoteCommand,
    checkout: Checkout,
    remotes: Remotes,
    departure: Departure,
    start: Start,
  ): Promise<number> {
    const { streams } = departure;
    const pull = git.verb === "pull" ? splitPull(git) : undefined;
    const [code, fetched] = await remotes.inSnapshot(checkout, async (snapshot, env) => {
      const run = async (argv: string[]): Promise<number> => {
        const words = pull?.fetch ?? outsideWords(argv);
        const outside = {
          cwd: snapshot.folder,
          env: { ...env, GIT_OBJECT_DIRECTORY: remotes.objects },
          merged: start.merged,
        };
        return (await this.runHere({ argv: words, ...outside }, streams)).code;
      };
      return [await runIfPermitted({ ...departure, env }, this.asker, run), snapshot.read("FETCH_HEAD")] as const;
    });
    if (!pull || code !== 0) return code;
    const commits = fetched.match(/^\w+(?=\t\t)/gm);
    if (!commits)
      throw new Error("This branch has no upstream. Name a remote and a branch, as in `git pull origin main`.");
    const merge = { ...start, argv: [...pull.merge, ...commits], cwd: git.cwd, input: false };
    return (
      await this.sandbox.run({ ...merge, env: { ...start.env, PATH: this.sandbox.site.machine.env.PATH } }, streams)
    ).code;
  }

  /** `gh` asks git about the checkout, and gets the snapshot's answers, or none. */
  private async runForge(departure: Departure, start: Start): Promise<number> {
    if (["pr", "mr"].includes(departure.argv[1] ?? "") && departure.argv[2] === "checkout") {
      throw new Error(
        "A checkout must run in the sandbox. Use `git fetch origin pull/NUMBER/head:BRANCH`, then `git checkout BRANCH`.",
      );
    }
    const runWith = (env: Environment): Promise<number> =>
      // The files that it sends are read inside, where `/tmp` is the run's own.
      runIfPermitted({ ...departure, env, scratch: ["/tmp"] }, this.asker, async (words, byPerson) => {
        // A version manager picks the program by files in the working folder.
        const cwd = byPerson ? departure.cwd : this.sandbox.site.folders.private;
        const argv = await this.withFilesFromInside(words, start.cwd);
        const input = start.input && argv.some((one) => /(^|[=@])-$/.test(one));
        return (await this.runHere({ argv, cwd, env, input, merged: start.merged }, departure.streams)).code;
      });
    const checkout = await this.remotes?.checkoutAt(start.cwd);
    if (checkout && this.remotes) return this.remotes.inSnapshot(checkout, (_snapshot, env) => runWith(env));
    return runWith({ ...this.env, GIT_DIR: "/dev/null" });
  }

  /** The sandbox reads each file, so a link cannot lead `gh` to a hidden one. */
  private async withFilesFromInside(words: string[], cwd: string): Promise<string[]> {
    const argv = [...words];
    const copies: (string | null)[] = [];
    for (const [index, option] of words.entries()) {
      const [, name, joined] = SENDS_FILE.exec(option) ?? [];
      const at = joined === undefined ? index + 1 : index;
      const value = joined ?? words[at] ?? "";
      const isField = name === "--field" || (name === "-F" && words[1] === "api");
      const file = isField ? /^[^=]*=@(.*)$/s.exec(value)?.[1] : value;
      if (!name || !file || file === "-") continue;
      const { code, stdout, stderr } = await this.sandbox.ask(cwd, ["cat", "--", file]);
      if (code !== 0) throw new Error(stderr.trim());
      const copy = join(this.sandbox.site.folders.private, `file-${crypto.randomUUID()}`);
      writeFileSync(copy, stdout);
      argv[at] = words[at]?.slice(0, -file.length) + copy;
      copies.push(copy);
    }
    if (effectsIn(argv, cwd).some(({ reads }) => reads.some((path) => !copies.includes(path)))) {
      throw new Error("Name a file to send in a word of its own, after --body-file, --field or --input.");
    }
    return argv;
  }
}
