import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { ServiceProcess, type TestAgent, type TestPerson } from "@sayso/testkit";

const cleanUps: (() => unknown)[] = [];

/** Runs once the current measure has ended. */
export function afterMeasure(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

export async function stopEverything(): Promise<void> {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
}

/** A file of this package. The benchmark runs from the repository's root. */
export function benchFile(path: string): string {
  return realpathSync(resolve("packages/bench", path));
}

export const ALLOW_ECHO = { name: "Benchmark", rules: [{ id: "echo", effect: "allow", tool: "echo" }] };

export interface Stage {
  host: ServiceProcess;
  owner: TestPerson;
  agent: TestAgent;
}

/** The built service as users run it, on a new data folder, with one agent. */
export async function stage(mandate: unknown = ALLOW_ECHO): Promise<Stage> {
  const host = await ServiceProcess.launch();
  afterMeasure(() => host.stop());
  const owner = await host.enrolOwner();
  return { host, owner, agent: await owner.createAgent("Benchmark", mandate) };
}
