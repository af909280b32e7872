import { fileURLToPath } from "node:url";
import { freePort, scratchFolder, TestPerson } from "@sayso/testkit";
import { type Network, type RunningServer, readConfig, startServer } from "../src/index.ts";

/** The real service inside the test's own process, listening on loopback, with a clock that the test can move. */
export class TestService {
  readonly url: string;
  readonly dataDir: string;
  /** Read again at each start. */
  readonly env: Record<string, string>;
  /** Added to the real time. */
  clockOffset = 0;
  webFolder = fileURLToPath(new URL("../../../dist/web", import.meta.url));
  private readonly network: Network | undefined;
  private running: RunningServer | undefined;

  constructor(port: number, env: Record<string, string>, network?: Network) {
    this.network = network;
    this.url = `http://localhost:${port}`;
    this.dataDir = env.SAYSO_DATA_DIR ?? scratchFolder();
    this.env = { SAYSO_PORT: String(port), SAYSO_DATA_DIR: this.dataDir, SAYSO_LOG_LEVEL: "error", ...env };
  }

  get server(): RunningServer {
    if (!this.running) throw new Error("The service is not running.");
    return this.running;
  }

  get service(): RunningServer["service"] {
    return this.server.service;
  }

  now(): number {
    return Date.now() + this.clockOffset;
  }

  advance(milliseconds: number): void {
    this.clockOffset += milliseconds;
  }

  enrolOwner(): Promise<TestPerson> {
    const link = this.server.setupLink ?? "";
    return new TestPerson(this.url, undefined, new URL(link).origin).enrol(link);
  }

  async start(): Promise<void> {
    this.running = await startServer({
      config: readConfig(this.env),
      migrationsFolder: fileURLToPath(new URL("../../../migrations", import.meta.url)),
      webFolder: this.webFolder,
      clock: () => this.now(),
      network: this.network,
    });
  }

  async stop(): Promise<void> {
    await this.running?.stop();
    this.running = undefined;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }
}

export async function startService(env: Record<string, string> = {}, network?: Network): Promise<TestService> {
  const service = new TestService(await freePort(), env, network);
  await service.start();
  return service;
}
