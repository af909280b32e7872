// The agent can write a repository's settings, and settings can name programs. Nothing here lets git start one.
import { spawn, spawnSync } from "node:child_process";
import { delimiter, isAbsolute } from "node:path";
import type { Environment } from "../folders.ts";

const LONGEST_RUN_MS = 20_000;
const LONGEST_LOOK_UP_MS = 5000;
const MOST_BYTES = 32 * 2 ** 20;

/** What chooses the repository and its settings. */
const CHOOSING = /^(?:HOME|USERPROFILE|SYSTEMROOT|XDG_CONFIG_HOME|GIT_(?:DIR|WORK_TREE|CONFIG_\w+))$/i;
const HARMLESS = {
  // An empty list, so that a partial clone cannot fetch a missing object through a program that it names.
  GIT_ALLOW_PROTOCOL: "",
  // A push sends the real objects, whatever `git replace` shows in their place.
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  LC_ALL: "C",
};
const OVERRIDES = ["-c", "core.fsmonitor=false", "-c", "core.commitGraph=false", "-c", "core.quotePath=false"];

/** Where a command would run. */
export interface Workplace {
  cwd: string;
  /** The command's variables. Default: this process's. */
  env?: Environment;
  /** No program is taken from here. Default: `cwd`. */
  project?: string;
}

export interface GitOptions {
  input?: string;
  /** Longer output is cut short. Without this, very long output is a failure. */
  cutAt?: number;
  variables?: Environment;
}

/** `npm run` and direnv put the project's own folders on the PATH. */
function trustedPath({ cwd, project = cwd }: Workplace): string {
  const isTheAgents = (folder: string): boolean =>
    !isAbsolute(folder) || folder.includes("node_modules") || `${folder}/`.startsWith(`${project}/`);
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !isTheAgents(folder))
    .join(delimiter);
}

function launchOf(place: Workplace, args: string[], variables?: Environment) {
  if ([place.cwd, ...args].some((word) => word.includes("\0"))) return undefined;
  const chosen = Object.entries(place.env ?? process.env).filter(([name]) => CHOOSING.test(name));
  const env = { ...Object.fromEntries(chosen), PATH: trustedPath(place), ...HARMLESS, ...variables };
  // Windows looks for a program in the working folder first, so git does not start in the project.
  return { args: ["-C", place.cwd, ...OVERRIDES, ...args], options: { cwd: "/", env } };
}

/** The same as `runGit`, for a quick look-up that a call's verdict waits for. */
export function runGitNow(place: Workplace, args: string[]): string | undefined {
  const launch = launchOf(place, args);
  const limits = { timeout: LONGEST_LOOK_UP_MS, killSignal: "SIGKILL", maxBuffer: MOST_BYTES } as const;
  const ended = launch && spawnSync("git", launch.args, { ...launch.options, ...limits });
  return ended?.status === 0 ? ended.stdout.toString() : undefined;
}

/** The output of a git command that only reads, or `undefined` if it fails. */
export function runGit(place: Workplace, args: string[], options: GitOptions = {}): Promise<string | undefined> {
  const { input, cutAt, variables } = options;
  const launch = launchOf(place, args, variables);
  if (!launch) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const git = spawn("git", launch.args, launch.options);
    const timer = setTimeout(() => git.kill("SIGKILL"), LONGEST_RUN_MS);
    const chunks: Buffer[] = [];
    let size = 0;
    git.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > (cutAt ?? MOST_BYTES)) git.kill("SIGKILL");
    });
    git.stderr.resume();
    git.stdin.on("error", () => {}).end(input);
    git.on("error", () => {});
    git.on("close", (code) => {
      clearTimeout(timer);
      resolve(code === 0 || size > (cutAt ?? Number.POSITIVE_INFINITY) ? Buffer.concat(chunks).toString() : undefined);
    });
  });
}

/** For output that is one line. */
export async function gitLine(place: Workplace, ...args: string[]): Promise<string | undefined> {
  return (await runGit(place, args))?.replace(/\n$/, "") || undefined;
}
