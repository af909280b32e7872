import { mkdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { type Environment, type Gate, registryUrls } from "@sayso/client";
import type { Mandate } from "@sayso/mandate";
import { SaysoError } from "@sayso/protocol";
import { findProgram } from "../clients/find-program.ts";
import type { Machine } from "../clients/machine.ts";
import { hostGate } from "../gate/host.ts";
import { timeoutFor } from "../hook/timing.ts";
import type { Launch } from "./agents/agent.ts";
import { Asker } from "./asker.ts";
import { Containment } from "./containment.ts";
import { withoutWritablePaths } from "./environment.ts";
import { makeRunFolders, removeRunFolders } from "./folders.ts";
import type { RunOptions } from "./options.ts";
import { type Checkout, readCheckout } from "./outside/checkout.ts";
import { saysoWords } from "./programs.ts";
import { localRunner } from "./relay/process.ts";
import { type Captured, capture } from "./relay/runner.ts";
import type { Repository } from "./repository.ts";
import { supervisorOf } from "./supervisor.ts";

export interface Setting {
  gate: Gate;
  mandate: Mandate | undefined;
  machine: Machine;
  repository: Repository | undefined;
  /** The run's name. */
  run: string;
  holdSeconds: number;
  keepFolder: string | undefined;
  /** The key is the one that `sayso connect` saved, which a `sayso-mcp` of the agent finds too. */
  isKeySaved: boolean;
}

/** All is ready for the agent to start with these. */
export interface Stage {
  program: string;
  args: string[];
  env: Environment;
  asker: Asker;
}

/** An agent that was installed in the project loads its package's other files too. */
function installOf(program: string): string {
  const file = realpathSync(program);
  return /^.*?\/node_modules\/[^/]+/.exec(file)?.[0] ?? file;
}

/** Sets up the gate and the sandbox, and takes them down once `perform` has ended. */
export async function onStage<Result>(
  { adapter, sandboxed, ...agent }: RunOptions,
  { gate, mandate, machine, repository, run, holdSeconds, keepFolder, isKeySaved }: Setting,
  perform: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const program = findProgram(agent.program, machine);
  if (!program) throw new SaysoError("agent_not_found", `There is no program ${JSON.stringify(agent.program)}.`);
  const folders = makeRunFolders();
  const [socket, folder] = [join(folders.private, "gate"), join(folders.shared, "agent")];
  const scratch = sandboxed ? [folders.scratch] : undefined;
  const readOnly = [installOf(program), ...adapter.settings(machine), ...(keepFolder ? [keepFolder] : [])];
  const agentFiles = [...readOnly.map((path) => ({ path })), ...(adapter.guards?.(machine) ?? [])];
  const site = { machine, folders, repository, registries: registryUrls(machine.env), agentFiles };
  const askBare = (cwd: string, argv: string[]): Promise<Captured> =>
    capture(localRunner(folders.private), { argv, cwd, env: machine.env });
  const checkoutAt = async (cwd: string): Promise<Checkout | undefined> =>
    containment ? containment.exit.remotes?.checkoutAt(cwd) : repository && readCheckout(askBare, repository, cwd);
  const asker = new Asker(gate, { run, machine, holdSeconds, scratch, checkoutAt });
  const containment = sandboxed ? new Containment(mandate?.sandbox ?? {}, site, asker, adapter) : undefined;
  const launch: Launch = {
    agent: program,
    args: agent.args,
    machine,
    program: saysoWords(),
    gate: socket,
    timeout: timeoutFor(holdSeconds),
    folder,
    expected: folders.expected,
    contain: containment?.containWords,
    hidden: containment && (() => containment.sandbox.ready().then(({ plan }) => [...plan.hidden, ...plan.sealed])),
  };
  const checkLine = (line: string): void => {
    const refusal = adapter.ownRefusal?.(line, launch);
    if (refusal) throw new SaysoError("not_authorised", refusal);
  };
  const supervisor = supervisorOf({ asker, containment, checkLine });
  const hooks = await hostGate({ socket, gate, holdSeconds, supervisor: { ...supervisor, trustsProxies: isKeySaved } });
  try {
    mkdirSync(folder);
    const prepared = await adapter.prepare(launch);
    scratch?.push(...(prepared.scratch ?? []));
    let env: Environment = { ...machine.env, ...prepared.env, SAYSO_RUN_GATE: socket };
    if (containment) {
      await containment.start();
      env = withoutWritablePaths(env, containment.sandbox.plan.writable);
      env.PATH = [containment.agentStandIns, env.PATH ?? dirname(process.execPath)].join(delimiter);
    }
    return await perform({ program, args: prepared.args, env, asker });
  } finally {
    await hooks.close();
    await containment?.close();
    removeRunFolders(folders);
  }
}
