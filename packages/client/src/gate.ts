import type { AgentStatus, Outcome } from "@sayso/protocol";
import { hold } from "./hold.ts";
import { assembleParts, type Parts } from "./parts.ts";
import type { AskOptions, CallInput } from "./question.ts";
import type { Ruling } from "./ruling.ts";
import type { Settings } from "./settings.ts";

export interface GateOptions {
  /** `poll` never opens a WebSocket, which suits a process that asks once. */
  transport?: "stream" | "poll";
}

/** Asks the service whether a call may run, and believes a yes only when a passkey's signature is behind it. */
export class Gate {
  private readonly parts: Parts;

  constructor(settings: Settings, options: GateOptions = {}) {
    this.parts = assembleParts(settings, options.transport ?? "stream");
  }

  /** Never rejects: every failure is a ruling that the call must not run. */
  ask(call: CallInput, options: AskOptions): Promise<Ruling> {
    return hold(this.parts, call, options);
  }

  /** Says what became of a call that was allowed. Reports are sent in batches. */
  report(nonce: string, outcome: Outcome): void {
    this.parts.outcomes.add(nonce, outcome);
  }

  /** What the service says of this agent, once its fingerprint has proved to be the key's. */
  async status(signal?: AbortSignal): Promise<AgentStatus> {
    const { service, signed } = this.parts;
    signed.rootIn(await service.trust(signal));
    return service.agent(signal);
  }

  /** Connects and fetches the mandate's evidence, which the first call would otherwise wait for. */
  async prepare(signal?: AbortSignal): Promise<void> {
    const { service, signed, memory } = this.parts;
    const seen = memory.history.current();
    const { mandate } = await this.status(signal);
    service.connectEarly();
    if (mandate) memory.history.sawMandate(seen, await signed.mandate(mandate.hash, signal));
  }

  async close(): Promise<void> {
    this.parts.memory.history.save();
    await this.parts.outcomes.close();
    this.parts.service.close();
  }
}
