import {
  type Call,
  type DecisionAnswer,
  encodeBytes,
  hashCall,
  LIMITS,
  newNonce,
  SaysoError,
  sha256Hex,
} from "@sayso/protocol";
import { authorise } from "../authorise/authorise.ts";
import { CLOCK_TOLERANCE_MS } from "../authorise/distrust.ts";
import { requireNoOlder } from "../authorise/mandate-checks.ts";
import { isBindable, withBindings } from "../bindings/bind.ts";
import { withFacts } from "../context/describe.ts";
import type { AskOptions, CallInput } from "../question.ts";
import { denial, type Ruling, stillPending } from "../ruling.ts";
import { shortened } from "../runs/describe-run.ts";
import { hasCode, unexpected, wentUnanswered } from "../service/failures.ts";
import { claimedAllow, gatherCase, type SentQuestion } from "./gather.ts";
import type { GateResources } from "./resources.ts";
import { followRestore } from "./restores.ts";

const MOST_CORRECTIONS = 5;

/** One attempt to get a call allowed. It keeps its nonce from poll to poll, so that it is decided once. */
export class Attempt {
  private readonly resources: GateResources;
  private readonly options: AskOptions;
  private readonly signal: AbortSignal;
  private question: SentQuestion;
  /** The nonce is that of an earlier attempt, whose reply was lost and may have claimed an approval. */
  private collectsLostReply = false;
  private mustFetchStatus = false;

  constructor(resources: GateResources, input: CallInput, options: AskOptions, signal: AbortSignal) {
    const { memory, signatures, runs } = resources;
    const notes = memory.notes.names();
    const history = memory.history.current(notes);
    const mandate = (history.mandate && signatures.keptMandate(history.mandate.hash)) ?? null;
    const run = input.run ? runs.idOf(input.run) : undefined;
    const [call, nonce] = [withFacts(input, mandate), options.nonce ?? newNonce()];
    this.resources = resources;
    this.options = options;
    this.signal = signal;
    this.question = { input, call, nonce, run, mandate, history, bound: false, waited: false };
    this.takeLostNonce(notes);
  }

  get call(): Call {
    return this.question.call.call;
  }

  /** One poll, repeated if the call needs its bindings, the mandate has changed or a restore has been acknowledged. */
  async poll(waitMs: number): Promise<Ruling> {
    const { resources, signal } = this;
    const until = performance.now() + waitMs;
    for (let corrections = 0; ; corrections++) {
      try {
        if (this.mustFetchStatus) await this.fetchStatus();
        return await this.exchange(Math.max(Math.ceil(until - performance.now()), 0) / 1000);
      } catch (error) {
        if (corrections === MOST_CORRECTIONS) throw error;
        if (hasCode(error, "bindings_needed") && !this.question.bound) {
          await this.bind();
          continue;
        }
        const restored =
          hasCode(error, "history_rewritten") && (await followRestore(resources, this.question.history, signal));
        if (!restored && !hasCode(error, "mandate_changed")) throw error;
        this.mustFetchStatus ||= !restored;
        this.question = { ...this.question, history: resources.memory.history.current() };
      }
    }
  }

  /** Lets a retry of this call collect a decision that may have been made, so that no approval is wasted. */
  abandon(): void {
    if (!this.options.nonce) this.resources.memory.leaveUnanswered(questionKey(this.question), this.question.nonce);
  }

  private async exchange(waitSeconds: number): Promise<Ruling> {
    const { service, memory } = this.resources;
    const { input, call, nonce, run, mandate, history, bound } = this.question;
    const since = history.head && { since: history.head.size, sinceRoot: encodeBytes(history.head.root, "base64") };
    const said = shortened(input.said, LIMITS.noteLength);
    const canBind = (!bound && isBindable(call.call, input, mandate?.compiled ?? null)) || undefined;
    const query = { canBind, mandate: mandate?.hash ?? null, nonce, run, said, ...since, waitSeconds };
    const answer = await service.decide(call.text, query, this.signal);
    if (answer.decision === "pending") {
      if (!answer.request) throw unexpected(service.url, "a hold that names no request");
      this.question = { ...this.question, history: memory.history.current(), waited: true };
      this.collectsLostReply = false;
      return stillPending(answer.request, answer.reason);
    }
    if (!this.collectsLostReply) return this.rule(answer);
    const collected = await this.collect(answer);
    if (collected) return collected;
    this.takeNewNonce();
    return this.exchange(0);
  }

  /** Turns an answer into a ruling: gather, authorise, use up the approvals. */
  private async rule(answer: DecisionAnswer): Promise<Ruling> {
    const { resources, question, signal } = this;
    try {
      const authorised = await authorise(await gatherCase(resources, question, answer, signal));
      resources.memory.history.sawCheckpoint(question.history, authorised.checkpoint);
      if ("denied" in authorised) return denial(authorised.denied, answer);
      const { permission, approvals, requestId } = authorised;
      if (approvals.length > 0) await this.callerIsAwake();
      signal.throwIfAborted();
      if (approvals.every((approval) => resources.memory.useApproval(approval, requestId))) return permission;
      const message = "This approval has already been used on this machine, and one approval runs one call.";
      throw new SaysoError("approval_replayed", message);
    } catch (error) {
      const mayYetRun = signal.aborted || mayBeCollected(error) || hasCode(error, "approval_replayed");
      if (answer.decision === "allow" && !mayYetRun) resources.outcomes.add(question.nonce, "not_forwarded");
      throw error;
    }
  }

  /** An earlier attempt's decision counts only if it is an approval that is still good, or a recent allow. */
  private async collect(answer: DecisionAnswer): Promise<Ruling | undefined> {
    const claimed = claimedAllow(answer);
    if (!claimed) return undefined;
    if (claimed.cause !== "approval" && Date.now() - Date.parse(claimed.time) > CLOCK_TOLERANCE_MS) return undefined;
    try {
      return await this.rule(answer);
    } catch (error) {
      if (hasCode(error, "approval_late") || hasCode(error, "approval_replayed")) return undefined;
      throw error;
    }
  }

  private async callerIsAwake(): Promise<void> {
    const { signal, options } = this;
    signal.throwIfAborted();
    const ended = new Promise((resolve) => signal.addEventListener("abort", resolve));
    await Promise.race([options.callerIsAwake?.(), ended]);
  }

  /** Looks the call's facts up again, for the mandate that is now current. */
  private async fetchStatus(): Promise<void> {
    const { service, signatures } = this.resources;
    const before = this.question;
    const status = await service.agent(this.signal);
    const mandate = await signatures.mandate(status.mandate?.hash ?? null, before.history, this.signal);
    // `authorise` would refuse the answer, so the question is not worth its cost in limits.
    requireNoOlder(before.history.mandate, mandate);
    const isSame = before.bound && mandate?.hash === before.mandate?.hash;
    const after = isSame ? before : { ...before, mandate, call: withFacts(before.input, mandate), bound: false };
    this.question = after;
    this.mustFetchStatus = false;
    // A decision that an earlier attempt left behind must not outlive a freeze or its mandate.
    const overtaken = status.frozen || status.mandate?.revoked || questionKey(after) !== questionKey(before);
    const isAnotherCall = after.call.hash !== before.call.hash && !this.options.nonce;
    if ((this.collectsLostReply && overtaken) || isAnotherCall) this.takeNewNonce();
  }

  /** The service would hold the call, so people must see what it would act on. */
  private async bind(): Promise<void> {
    const { input, call, mandate } = this.question;
    const bound = hashCall(await withBindings(call.call, input, mandate?.compiled ?? null));
    this.question = { ...this.question, call: { ...call, ...bound }, bound: true };
    this.collectsLostReply = false;
    this.takeLostNonce(this.resources.memory.notes.names());
  }

  private takeLostNonce(notes: string[]): void {
    const lost = !this.options.nonce && this.resources.memory.takeUnanswered(notes, () => questionKey(this.question));
    if (!lost) return;
    this.question = { ...this.question, nonce: lost };
    this.collectsLostReply = this.mustFetchStatus = true;
  }

  private takeNewNonce(): void {
    this.question = { ...this.question, nonce: newNonce() };
    this.collectsLostReply = false;
  }
}

/** Whether a retry could still make use of the service's decision, if it made one. */
export function mayBeCollected(error: unknown): boolean {
  return wentUnanswered(error) || hasCode(error, "history_rewritten");
}

function questionKey({ call, mandate }: Pick<SentQuestion, "call" | "mandate">): string {
  return sha256Hex(`${call.hash} ${mandate?.hash}`);
}
