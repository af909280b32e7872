import { realOrSame } from "../folders.ts";
import type { Captured } from "../relay/runner.ts";
import { LIST_REFS, type Repository, refsIn } from "../repository.ts";

/** What git says of a checkout. */
export interface Checkout {
  /** As the agent's commands know it. */
  cwd: string;
  /** A ref, or a commit. */
  head: string;
  refs: Map<string, string>;
  shallow: string;
}

const READ_CHECKOUT = `set -e
git rev-parse --path-format=absolute --git-common-dir
git symbolic-ref --quiet HEAD || git rev-parse HEAD
git "$@"
cat "$(git rev-parse --git-path shallow)" 2>/dev/null || :`;

export const isTracking = (ref: string): boolean => ref.startsWith("refs/remotes/");

/** `ask` runs a program where the agent's commands run. `undefined` unless `cwd` is in a checkout of `repository`. */
export async function readCheckout(
  ask: (cwd: string, argv: string[]) => Promise<Captured>,
  repository: Repository,
  cwd: string,
): Promise<Checkout | undefined> {
  const { code, stdout } = await ask(cwd, ["sh", "-c", READ_CHECKOUT, "sh", ...LIST_REFS]);
  const [gitDir = "", head = "", ...rest] = stdout.split("\n");
  if (code !== 0 || realOrSame(gitDir) !== repository.gitDir) return undefined;
  const shallow = rest.filter((line) => /^[0-9a-f]+$/.test(line)).map((commit) => `${commit}\n`);
  return { cwd, head, refs: refsIn(stdout), shallow: shallow.join("") };
}
