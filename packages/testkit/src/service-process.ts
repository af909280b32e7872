import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { TestPerson } from "./person.ts";
import { SAYSO, startProgram } from "./programs.ts";
import { freePort, scratchFolder } from "./scratch.ts";

/** The built `sayso serve`, as a process of its own on a scratch data folder. */
export class ServiceProcess {
  readonly url: string;
  readonly dataDir: string;
  /** Read again at each start. */
  readonly env: Record<string, string>;
  readonly args: string[];
  stdout = "";
  stderr = "";
  child: ChildProcess | undefined;

  private constructor(port: number, env: Record<string, string>, args: string[]) {
    this.args = args;
    this.url = `http://localhost:${port}`;
    this.dataDir = env.SAYSO_DATA_DIR ?? scratchFolder();
    this.env = { SAYSO_PORT: String(port), SAYSO_DATA_DIR: this.dataDir, ...env };
  }

  static async launch(env: Record<string, string> = {}, args: string[] = []): Promise<ServiceProcess> {
    const service = new ServiceProcess(await freePort(), env, args);
    await service.start();
    return service;
  }

  get setupLink(): string {
    const link = /\S+\/enrol#\S+/.exec(this.stdout)?.[0];
    if (!link) throw new Error(`The service printed no setup link:\n${this.stdout}`);
    return link;
  }

  enrolOwner(): Promise<TestPerson> {
    return new TestPerson(this.url, undefined, new URL(this.setupLink).origin).enrol(this.setupLink);
  }

  start(): Promise<void> {
    const child = startProgram(SAYSO, ["serve", ...this.args], { env: this.env });
    this.child = child;
    this.stdout = "";
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      this.stderr += chunk;
    });
    return new Promise((resolve, reject) => {
      child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
        this.stdout += chunk;
        if (this.stdout.includes("Sayso is running")) resolve();
      });
      child.on("close", () => reject(new Error(`The service ended:\n${this.stderr}`)));
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const { child } = this;
    if (child?.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, "exit");
  }

  async restart(signal?: NodeJS.Signals): Promise<void> {
    await this.stop(signal);
    await this.start();
  }
}
