import type { CallInput, Gate, HeldAs, Ruling } from "@sayso/client";
import { BUILTIN_SERVER, canonicalJson, type JsonObject } from "@sayso/protocol";
import type { Machine } from "../clients/machine.ts";

export interface RunFacts {
  /** The run's name. */
  run: string;
  machine: Machine;
  holdSeconds: number;
  /** The folders in `$scratch`, if the run has its own. */
  scratch: string[] | undefined;
}

/** Puts a run's facts on its calls, asks the sandbox's questions, and remembers which calls were left waiting. */
export class Asker {
  private readonly gate: Gate;
  private readonly facts: RunFacts;
  private readonly unanswered = new Map<string, HeldAs>();

  constructor(gate: Gate, facts: RunFacts) {
    this.gate = gate;
    this.facts = facts;
  }

  get waiting(): HeldAs[] {
    return [...new Map([...this.unanswered.values()].map((request) => [request.id, request])).values()];
  }

  /** The project and home are where the run began, whatever the agent says later. */
  inRun(call: CallInput, contained: boolean): CallInput {
    const { run, machine, scratch } = this.facts;
    return {
      ...call,
      run,
      context: { cwd: call.context?.cwd ?? machine.cwd, project: machine.cwd, home: machine.home },
      vouched: { ...call.vouched, ...(scratch && { scratch }), ...(contained && { sandbox: true }) },
    };
  }

  async ask(
    question: Omit<CallInput, "server">,
    signal: AbortSignal,
    onHold?: (request: HeldAs) => void,
  ): Promise<Ruling> {
    const { machine, holdSeconds } = this.facts;
    const call = this.inRun({ server: BUILTIN_SERVER, env: machine.env, ...question }, true);
    const ruling = await this.gate.ask(call, { holdSeconds, signal, onHold });
    this.note(call.arguments, ruling);
    return ruling;
  }

  report(nonce: string, code: number): void {
    this.gate.report(nonce, code === 0 ? "ok" : "error");
  }

  /** `subject` is what a retry of the call would repeat. */
  note(subject: JsonObject, ruling: Ruling): void {
    const key = canonicalJson(subject);
    if (ruling.run) this.unanswered.delete(key);
    else if (ruling.request && ["pending", "cancelled"].includes(ruling.code)) this.unanswered.set(key, ruling.request);
    else if (ruling.request) this.unanswered.delete(key);
  }
}
