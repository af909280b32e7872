import type { CallInput, Gate, HeldAs, Ruling } from "@sayso/client";
import { toolOf } from "@sayso/mandate/tools";
import { BUILTIN_SERVER, canonicalJson, type Outcome, type RunStanding } from "@sayso/protocol";
import type { Machine } from "../clients/machine.ts";
import { pushesIn } from "./keep/kept-push.ts";
import type { Checkout } from "./outside/checkout.ts";

export interface RunFacts {
  /** The run's name. */
  run: string;
  machine: Machine;
  holdSeconds: number;
  /** The folders in `$scratch`, if the run has its own. */
  scratch: string[] | undefined;
  checkoutAt(cwd: string): Promise<Checkout | undefined>;
}

export interface Waiting {
  request: HeldAs;
  tool: string;
  /** Its call, and the checkout as it was when that was held. */
  push?: { call: CallInput; checkout: Checkout };
}

/** Puts a run's facts on its calls, asks the sandbox's questions, and remembers which calls were left waiting. */
export class Asker {
  private readonly gate: Gate;
  private readonly facts: RunFacts;
  private readonly unanswered = new Map<string, Waiting>();

  constructor(gate: Gate, facts: RunFacts) {
    this.gate = gate;
    this.facts = facts;
  }

  /** What was held and has not run since. The service knows of denials, and of the calls that a proxy made. */
  waiting(standing: RunStanding | undefined): Waiting[] {
    const own = [...this.unanswered.values()];
    const open = standing && [...standing.waiting.map(({ id }) => id), ...standing.approved];
    const all = [
      ...(standing?.waiting ?? []).map((request) => ({ request, tool: request.tool })),
      ...own.filter(({ request }) => open?.includes(request.id) ?? true),
    ];
    return [...new Map(all.map((one) => [one.request.id, one])).values()];
  }

  /** The project and home are where the run began, whatever the agent says later. */
  inRun(call: CallInput, contained: boolean): CallInput {
    const { run, machine, scratch } = this.facts;
    return {
      ...call,
      run,
      context: { cwd: call.context?.cwd ?? machine.cwd, project: machine.cwd, home: machine.home },
      vouched: {
        ...call.vouched,
        ...(scratch && { scratch: [...scratch, ...(call.vouched?.scratch ?? [])] }),
        ...(contained && { sandbox: true }),
      },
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
    await this.note(call, ruling);
    return ruling;
  }

  report(nonce: string, outcome: Outcome): void {
    this.gate.report(nonce, outcome);
  }

  async note(call: CallInput, ruling: Ruling): Promise<void> {
    // A retry of a shell line may have another timeout.
    const field = toolOf({ ...call, context: call.vouched })?.command;
    const key = canonicalJson([call.tool, field ? (call.arguments[field] ?? null) : call.arguments]);
    if (ruling.run || (ruling.request && !["pending", "cancelled"].includes(ruling.code))) this.unanswered.delete(key);
    else if (ruling.request) {
      const waiting: Waiting = { request: ruling.request, tool: call.tool };
      this.unanswered.set(key, waiting);
      const [push] = pushesIn(call);
      const checkout = push && (await this.facts.checkoutAt(push.folder).catch(() => undefined));
      waiting.push = checkout && { call, checkout };
    }
  }
}
