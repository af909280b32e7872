import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, normalize } from "node:path";
import type { Environment } from "@sayso/client";
import type { Sandbox as SandboxSettings } from "@sayso/mandate";
import { canonicalJson } from "@sayso/protocol";
import { cacheVariables, gitSettings, withoutSecrets, withoutSignIns, withoutWritablePaths } from "../environment.ts";
import { isWithin, realOrSame } from "../folders.ts";
import { type Captured, capture, type Runner } from "../relay/runner.ts";
import type { Setting } from "../repository.ts";
import { type Doors, Enclosure } from "./enclosure.ts";
import { Placeholders } from "./placeholders.ts";
import { type Plan, planSandbox, type Site } from "./plan.ts";
import { prove, requirePrograms } from "./prove.ts";

const WATCH_MS = 200;
/** Git would fail on noting an upstream in its read-only settings, and on signing with a key that is out of reach. */
const GIT_INSIDE = ["branch.autoSetupMerge", "commit.gpgSign", "tag.gpgSign"].map((key): Setting => [key, "false"]);

/** A run's sandbox. It is started again when the mandate's settings change, or a file that it covers is replaced. */
export class Sandbox {
  readonly site: Site;
  /** Git's settings for the branches that this run has pushed. */
  readonly upstreams = new Map<string, string>();
  private settings: SandboxSettings;
  private readonly doors: Doors;
  private placeholders: Placeholders | undefined;
  private current: Enclosure | undefined;
  private starting: Promise<Enclosure> | undefined;
  private ending: Promise<unknown> = Promise.resolve();
  /** Takes the place of a hidden `~/.npmrc`. */
  private npmrc: string | undefined;
  private latestPlan: Plan | undefined;
  private readonly watch = setInterval(() => this.current?.isSound === false && this.end(), WATCH_MS).unref();

  constructor(settings: SandboxSettings, site: Site, doors: Doors) {
    this.settings = settings;
    this.site = site;
    this.doors = doors;
  }

  /** Known once the sandbox has started. */
  get plan(): Plan {
    if (!this.latestPlan) throw new Error("The sandbox has not started.");
    return this.latestPlan;
  }

  canWrite(path: string): boolean {
    return this.plan.writable.some((folder) => isWithin(folder, path) || isWithin(folder, realOrSame(path)));
  }

  /** Where a path that commands use lies for programs outside. A file that only the machine's `/tmp` has stays put. */
  fromOutside(path: string): string {
    const [, name] = /^\/tmp\/([^/]+)/.exec(normalize(path)) ?? [];
    if (!name) return path;
    const { scratch } = this.site.folders;
    const isMounted = [...this.plan.writable, ...this.plan.shown].some((folder) => isWithin(`/tmp/${name}`, folder));
    const isTheMachines = existsSync(`/tmp/${name}`) && !existsSync(join(scratch, name));
    return isMounted || isTheMachines ? path : join(scratch, normalize(path).slice("/tmp/".length));
  }

  /** Throws `sandbox_unavailable` with the cause and the cure. */
  async ready(): Promise<Enclosure> {
    if (this.current?.isSound) return this.current;
    this.starting ??= this.start().finally(() => {
      this.starting = undefined;
    });
    return this.starting;
  }

  /** Commands that are running under the older settings end. */
  async follow(settings: SandboxSettings): Promise<void> {
    if (canonicalJson(settings) === canonicalJson(this.settings)) return;
    await this.starting?.catch(() => {});
    this.settings = settings;
    await this.end();
  }

  /** The variables are taken as they are: see `variablesFrom`. */
  readonly run: Runner = async (start, streams) => (await this.ready()).run(start, streams);

  /** The variables of a command whose caller has `env`. `standIns` go first on its PATH. */
  variablesFrom(env: Environment, standIns: string[] = []): Environment {
    const { machine, folders } = this.site;
    return {
      ...withoutSecrets(env, this.settings.variables),
      ...cacheVariables(machine.env, machine.home, folders.scratch),
      ...gitSettings([...GIT_INSIDE, ...this.upstreams]),
      ...(this.npmrc && { npm_config_userconfig: this.npmrc }),
      PATH: [...standIns, machine.env.PATH].join(delimiter),
      TMPDIR: folders.scratch,
    };
  }

  /** Runs a program inside for Sayso's own ends, with no stand-ins. What it prints is the agent's word. */
  readonly ask = (cwd: string, argv: string[], input?: string): Promise<Captured> =>
    capture(this.run, { argv, cwd, env: this.variablesFrom(this.site.machine.env) }, input);

  async close(): Promise<void> {
    clearInterval(this.watch);
    await this.starting?.catch(() => {});
    if (this.latestPlan && this.placeholders?.isLastRun) {
      await this.markTracked("--no-assume-unchanged", this.placeholders.noted("overlooked")).catch(() => {});
    }
    await this.end();
    this.placeholders?.remove();
  }

  private async end(): Promise<void> {
    this.ending = Promise.all([this.ending, this.current?.close()]);
    this.current = undefined;
    await this.ending;
  }

  private async start(): Promise<Enclosure> {
    const { site } = this;
    await this.end();
    requirePrograms(site);
    const plan = planSandbox(this.settings, site);
    this.latestPlan = plan;
    // This process starts programs too.
    process.env.PATH = withoutWritablePaths(process.env, plan.writable).PATH ?? "/usr/bin:/bin";
    this.placeholders ??= new Placeholders(site);
    for (const guard of plan.guards) this.placeholders.make(guard);
    if (site.repository && this.canWrite(site.repository.gitDir)) {
      this.placeholders.keepFromGit(site.repository, plan.hidden);
    }
    const npmrc = join(site.machine.home, ".npmrc");
    this.npmrc = plan.hidden.includes(npmrc) ? join(site.folders.shared, "npmrc") : undefined;
    if (this.npmrc) writeFileSync(this.npmrc, withoutSignIns(readFileSync(npmrc, "utf8")));
    const enclosure = new Enclosure(plan, site, this.doors);
    await prove(enclosure, site);
    this.current = enclosure;
    await this.overlookHidden(plan.hidden);
    return enclosure;
  }

  /** To git, a hidden file looks like a device, which it refuses to add. */
  private async overlookHidden(hidden: string[]): Promise<void> {
    const top = this.site.repository?.top;
    const inCheckout = hidden.filter((path) => top && isWithin(top, path));
    if (!top || inCheckout.length === 0) return;
    const { stdout } = await this.ask(top, ["git", "--literal-pathspecs", "ls-files", "-vz", "--", ...inCheckout]);
    const tracked = stdout.split("\0").flatMap((entry) => (entry.startsWith("H ") ? entry.slice(2) : []));
    for (const file of tracked) this.placeholders?.note("overlooked", file);
    await this.markTracked("--assume-unchanged", tracked);
  }

  private async markTracked(flag: string, files: string[]): Promise<void> {
    const top = this.site.repository?.top;
    if (top && files.length > 0) await this.ask(top, ["git", "update-index", flag, "-z", "--stdin"], files.join("\0"));
  }
}
