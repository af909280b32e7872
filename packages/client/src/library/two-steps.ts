import { isDeepStrictEqual } from "node:util";
import type { PauseOptions, Refusal, Sayso } from "./types.ts";
import { isTicket, type Ticket, type Workings, workingsOf } from "./workings.ts";

/** An older ruling is dropped, since a freeze or a new mandate may have come after it. */
const KEPT_MS = 60_000;

interface Kept {
  callId: string | undefined;
  args: unknown;
  ruling: Ticket | Refusal;
  expiry: NodeJS.Timeout;
}

/** For a framework that first asks whether a call needs approval, and then runs it. One ruling serves both steps. */
export class TwoSteps {
  private readonly workings: Workings;
  private readonly tool: string;
  private readonly options: PauseOptions;
  private readonly kept = new Set<Kept>();

  constructor(sayso: Sayso, tool: string, options: PauseOptions) {
    this.workings = workingsOf(sayso);
    this.tool = tool;
    this.options = options;
  }

  async shouldPause(callId: string | undefined, args: unknown): Promise<boolean> {
    const { pause = true, holdSeconds = 0 } = this.options;
    if (!pause) return false;
    const ruling = this.take(callId, args) ?? (await this.workings.ask(this.tool, args, { holdSeconds }));
    if (!isTicket(ruling) && ruling.code === "pending") return true;
    const expiry = setTimeout(() => {
      this.kept.delete(kept);
      if (isTicket(ruling)) ruling.report("not_forwarded");
    }, KEPT_MS).unref();
    const kept = { callId, args, ruling, expiry };
    this.kept.add(kept);
    return false;
  }

  /** The framework's own approval counts for nothing: without a kept ruling, Sayso is asked. */
  async rulingOn(callId: string | undefined, args: unknown, signal?: AbortSignal): Promise<Ticket | Refusal> {
    // A signal of its own, since Node warns when a run's many calls all listen to one.
    const options = { holdSeconds: this.options.holdSeconds, signal: signal && AbortSignal.any([signal]) };
    return this.take(callId, args) ?? this.workings.ask(this.tool, args, options);
  }

  private take(callId: string | undefined, args: unknown): Ticket | Refusal | undefined {
    const found = [...this.kept].find((kept) => kept.callId === callId && isDeepStrictEqual(kept.args, args));
    if (!found) return undefined;
    this.kept.delete(found);
    clearTimeout(found.expiry);
    return found.ruling;
  }
}
