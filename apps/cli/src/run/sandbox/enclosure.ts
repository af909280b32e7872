import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { withoutWritablePaths } from "../environment.ts";
import { helperFile } from "../programs.ts";
import { type Ending, type Runner, STAYS_INSIDE, type Start, type Streams } from "../relay/runner.ts";
import { LOST, runOver, serveOver } from "../relay/wire.ts";
import { baseMounts } from "./base-mounts.ts";
import type { Plan, Site } from "./plan.ts";
import { acceptThrough, INWARD_FD, OUTWARD_FD, splice, tunnelThrough } from "./tunnel.ts";
import type { ConnectAnswer, FromWarden, ToWarden } from "./warden.ts";

/** What commands in the sandbox may ask of the launcher. */
export interface Doors {
  leave: Runner;
  connect(host: string, port: number): Promise<ConnectAnswer>;
}

const SHUT: Doors = {
  leave: async () => ({ code: STAYS_INSIDE }),
  connect: async () => ({ allow: false, reason: "This sandbox has no network." }),
};

/** The library makes it writable of its own accord, like two folders in the home that it is told of. */
const OPENED_UNASKED = "/tmp/claude";
const KEPT_ERROR_CHARACTERS = 2000;

const literally = (paths: string[]): { path: string; literal: true }[] =>
  paths.map((path) => ({ path, literal: true }));

function configOf({ writable, guards, hidden, shown, sealed, hosts }: Plan): SandboxRuntimeConfig {
  return {
    network: { allowedDomains: hosts, deniedDomains: [] },
    filesystem: {
      allowWrite: literally(writable),
      denyWrite: literally([...guards.map(({ path }) => path), OPENED_UNASKED].filter((path) => existsSync(path))),
      denyRead: literally([...hidden, ...sealed]),
      allowRead: literally(shown),
    },
    javaAgentJarPath: helperFile("java-proxy-agent.jar"),
    seccomp: { applyPath: helperFile(`apply-seccomp-${process.arch}`) },
  };
}

function identityOf(path: string): string {
  const found = lstatSync(path, { throwIfNoEntry: false });
  return `${found?.ino} ${found?.birthtimeMs}`;
}

/** One running sandbox. It ends with this process, and everything in it ends with it. */
export class Enclosure {
  readonly plan: Plan;
  /** What the sandbox's own programs printed, which tells why it did not start. */
  errors = "";
  private readonly warden: ChildProcess;
  private readonly openInward: (purpose: string) => Duplex;
  private readonly mounted: [path: string, identity: string][];

  constructor(plan: Plan, site: Site, doors = SHUT) {
    const { folders, machine } = site;
    const { args, absent } = baseMounts(plan, site);
    const hidden = plan.hidden.filter((path) => !absent.includes(path));
    const guarded = plan.guards.map(({ path }) => path).filter((path) => existsSync(path));
    const covered = [...guarded, ...hidden, ...plan.sealed];
    const mounts = join(folders.private, "mounts");
    writeFileSync(mounts, args.map((word) => `${word}\0`).join(""));
    this.plan = plan;
    this.mounted = covered.map((path) => [path, identityOf(path)]);
    // An earlier sandbox of this run could have left links where this one makes its mount points.
    for (const path of [...plan.writable, ...plan.shown].filter((inTmp) => inTmp.startsWith("/tmp/"))) {
      rmSync(join(folders.scratch, path.split("/")[2] as string), { recursive: true, force: true });
    }

    const bridge = join(folders.shared, "proxy");
    mkdirSync(bridge, { recursive: true });
    const outer = withoutWritablePaths(machine.env, plan.writable);
    this.warden = spawn(process.execPath, [helperFile("warden.cjs")], {
      cwd: bridge,
      env: { ...outer, HOME: bridge, TMPDIR: bridge, CLAUDE_CODE_TMPDIR: folders.scratch, NODE_OPTIONS: undefined },
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe", "ipc"],
      detached: true,
    });
    this.warden.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.errors = (this.errors + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    this.warden.on("message", async ({ id, host, port }: FromWarden) =>
      this.tell({ id, answer: await doors.connect(host, port) }),
    );
    const env = { PATH: outer.PATH, HOME: machine.home };
    const keeper = [process.execPath, helperFile("keeper.cjs"), ...plan.ports.map(String)];
    this.tell({ orders: { config: configOf({ ...plan, hidden }), keeper, env, mounts } });

    this.openInward = tunnelThrough(this.warden.stdio[INWARD_FD] as Duplex);
    acceptThrough(this.warden.stdio[OUTWARD_FD] as Duplex, (purpose, connection) => {
      const port = plan.ports.find((listed) => String(listed) === purpose);
      if (port) splice(connection, connect({ port, host: "localhost", allowHalfOpen: true }));
      else void serveOver(connection, doors.leave);
    });
  }

  /** Linux drops a mount when the file under it is replaced from outside, as editors and git do when they save. */
  get isSound(): boolean {
    return this.warden.connected && this.replaced === undefined;
  }

  private get replaced(): string | undefined {
    return this.mounted.find(([path, identity]) => identityOf(path) !== identity)?.[0];
  }

  async run(start: Start, streams: Streams): Promise<Ending> {
    const ending = await runOver(this.openInward("run"), start, streams);
    const replaced = ending.code === LOST && this.replaced;
    if (replaced) streams.stderr.write(`sayso: It ended because ${replaced}, which it protects, was replaced.\n`);
    return ending;
  }

  /** Resolves once the sandbox's programs have let go of their streams. */
  async close(): Promise<void> {
    for (const fd of [INWARD_FD, OUTWARD_FD]) this.warden.stdio[fd]?.destroy();
    if (this.warden.connected) this.warden.disconnect();
    if (this.warden.exitCode === null && this.warden.signalCode === null) await once(this.warden, "exit");
    const { stderr } = this.warden;
    if (stderr && !stderr.closed) await once(stderr, "close");
  }

  private tell(message: ToWarden): void {
    this.warden.send(message, () => {});
  }
}
