import type { Mandate } from "@sayso/mandate";
import type { AgentStatus, Call, Outcome, RunReport } from "@sayso/protocol";
import { hold } from "./asking/hold.ts";
import { type GateResources, openResources } from "./asking/resources.ts";
import { followRestore } from "./asking/restores.ts";
import { requireNoOlder } from "./authorise/mandate-checks.ts";
import type { AskOptions, CallInput, HeldAs } from "./question.ts";
import type { Ruling } from "./ruling.ts";
import type { WatchedRun } from "./runs/runs.ts";
import type { Transport } from "./service/service.ts";
import type { Settings } from "./settings.ts";

export interface GateOptions {
  transport?: Transport;
}

/** Asks the service whether a call may run, and believes a yes only when a passkey's signature is behind it. */
export class Gate {
  readonly stateFolder: string;
  private readonly resources: GateResources;

  constructor(settings: Settings, options: GateOptions = {}) {
    this.stateFolder = settings.stateFolder;
    this.resources = openResources(settings, options.transport ?? "stream");
  }

  /** Never rejects: every failure is a ruling that the call must not run. */
  ask(call: CallInput, options: AskOptions): Promise<Ruling> {
    const onHold = (request: HeldAs, held: Call): void => {
      const { run, context, surroundings, env, vouched } = call;
      const cwd = context?.cwd ?? surroundings?.project ?? process.cwd();
      if (run) this.resources.runs.describeOnce(run, { cwd, env, project: context?.project }, vouched?.client);
      options.onHold?.(request, held);
    };
    return hold(this.resources, call, { ...options, onHold });
  }

  /** For a program that stays with a run from start to end. Give each of the run's calls its `id` as `run`. */
  startRun(name: string, report: RunReport, onStopped?: () => void): WatchedRun {
    return this.resources.runs.watch(name, report, onStopped);
  }

  /** Says what became of a call that was allowed. Reports that come close together are sent as one. */
  report(nonce: string, outcome: Outcome): void {
    this.resources.outcomes.add(nonce, outcome);
  }

  /** What the service says of this agent, once its fingerprint has proved to be the key's. */
  async status(signal?: AbortSignal): Promise<AgentStatus> {
    const { service, signatures } = this.resources;
    signatures.rootIn(await service.trust(signal));
    return service.agent(signal);
  }

  /** The agent's current mandate, traced to a passkey. It is not older than any that this machine has seen. */
  async mandate(signal?: AbortSignal): Promise<Mandate | undefined> {
    const { signatures, memory } = this.resources;
    const known = memory.history.current();
    const { mandate: current } = await this.status(signal);
    const mandate = await signatures.mandate(current?.hash ?? null, known, signal);
    try {
      requireNoOlder(known.mandate, mandate);
    } catch (error) {
      if (await followRestore(this.resources, known, signal)) return this.mandate(signal);
      throw error;
    }
    return mandate?.compiled.mandate;
  }

  /** Connects and fetches the mandate's evidence, which the first call would otherwise wait for. */
  async prepare(signal?: AbortSignal): Promise<void> {
    await this.mandate(signal);
    this.resources.service.connectEarly();
  }

  /** Saves the newest checkpoint and sends the reports now, and not within the next second. */
  async flush(): Promise<void> {
    this.resources.memory.history.save();
    await this.resources.outcomes.flush();
  }

  async close(): Promise<void> {
    this.resources.memory.history.save();
    await Promise.all([this.resources.outcomes.close(), this.resources.runs.settled()]);
    this.resources.service.close();
  }
}
