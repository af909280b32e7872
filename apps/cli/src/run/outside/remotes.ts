// The project's repository, as commands outside the sandbox see it, and the way back for what they change.
import { isAbsolute, join } from "node:path";
import type { Environment } from "@sayso/client";
import { gitOutput, LIST_REFS, type Repository, refsIn, remoteUrls, type Setting, settingsIn } from "../repository.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { type Checkout, isTracking, readCheckout } from "./checkout.ts";
import { Snapshot } from "./snapshot.ts";

const WRITE_GIT_FILE = 'file=$(git rev-parse --git-path "$1") && cat > "$file" && { [ -s "$file" ] || rm "$file"; }';

export class Remotes {
  private readonly sandbox: Sandbox;
  private readonly repository: Repository;
  private readonly env: () => Environment;
  private readonly contain: string[];
  /** Kept here, since they decide which commits a card shows as new. */
  private tracking: [ref: string, commit: string][];

  constructor(sandbox: Sandbox, repository: Repository, env: () => Environment, contain: string[]) {
    this.sandbox = sandbox;
    this.repository = repository;
    this.env = env;
    this.contain = contain;
    this.tracking = [...repository.tracking];
  }

  /** Whether it is one of the project's remotes, or names none. One that the agent could write has hooks of its own. */
  isTrusted(remote: string | undefined): boolean {
    const urls = remoteUrls(this.repository).filter(([name]) => remote === undefined || name === remote);
    const paths = urls.map(([, url]) => url.replace(/^file:\/\//, "")).filter(isAbsolute);
    return urls.length > 0 && !paths.some((path) => this.sandbox.canWrite(path));
  }

  /** `undefined` unless `cwd` is in one of the project's checkouts. */
  async checkoutAt(cwd: string): Promise<Checkout | undefined> {
    const checkout = await readCheckout(this.sandbox.ask, this.repository, cwd);
    const own = [...(checkout?.refs ?? [])].filter(([ref]) => !isTracking(ref));
    return checkout && { ...checkout, refs: new Map([...own, ...this.tracking]) };
  }

  /** Gives `use` a snapshot and the variables that lead to it. Afterwards the checkout learns what changed there. */
  async inSnapshot<Result>(
    checkout: Checkout,
    use: (snapshot: Snapshot, env: Environment) => Promise<Result>,
  ): Promise<Result> {
    const settings = [...this.repository.settings, ...this.sandbox.upstreams];
    const snapshot = new Snapshot({ ...this.repository, settings }, checkout, this.contain);
    const env = { ...this.env(), ...snapshot.variables };
    try {
      const result = await use(snapshot, env);
      await this.carryBack(snapshot, env, checkout);
      return result;
    } finally {
      snapshot.remove();
    }
  }

  /** Where a fetch stores what it brings. */
  get objects(): string {
    return join(this.repository.gitDir, "objects");
  }

  /** The sandbox is gone, so git's settings can take the upstreams that `git push -u` named. */
  saveUpstreams(): void {
    const file = join(this.repository.gitDir, "config");
    for (const setting of this.sandbox.upstreams) gitOutput("/", this.env(), "config", "--file", file, ...setting);
  }

  private async carryBack(snapshot: Snapshot, env: Environment, checkout: Checkout): Promise<void> {
    const before = checkout.refs;
    const after = refsIn(gitOutput(snapshot.folder, env, ...LIST_REFS));
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (ref) => before.get(ref) !== after.get(ref) && ref !== checkout.head,
    );
    const kept = this.tracking.filter(([ref]) => !changed.includes(ref));
    this.tracking = [...kept, ...[...after].filter(([ref]) => isTracking(ref) && changed.includes(ref))];
    const upstreams: Setting[] = settingsIn(gitOutput(snapshot.folder, env, "config", "--local", "--list", "-z"));
    for (const [key, value] of upstreams) if (key.startsWith("branch.")) this.sandbox.upstreams.set(key, value);

    const write = (name: string, text: string): Promise<unknown> =>
      this.sandbox.ask(checkout.cwd, ["sh", "-c", WRITE_GIT_FILE, "sh", name], text);
    if (snapshot.read("shallow") !== checkout.shallow) await write("shallow", snapshot.read("shallow"));
    if (snapshot.read("FETCH_HEAD")) await write("FETCH_HEAD", snapshot.read("FETCH_HEAD"));
    const updates = changed.map((ref) => (after.has(ref) ? `update ${ref} ${after.get(ref)}\n` : `delete ${ref}\n`));
    if (updates.length > 0) await this.sandbox.ask(checkout.cwd, ["git", "update-ref", "--stdin"], updates.join(""));
  }
}
