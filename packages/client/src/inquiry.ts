import { type DecisionAnswer, newNonce, sha256Hex } from "@sayso/protocol";
import { checkApproved, checkMandateAllows, editOf } from "./checks/authority.ts";
import { acceptRestore, checkNoOlderMandate } from "./checks/continuity.ts";
import { forecast } from "./checks/forecast.ts";
import { checkReceipt, type Decision } from "./checks/receipt.ts";
import type { SignedMandate } from "./checks/signed.ts";
import { checkLinksUnmoved, type Described, describe } from "./context/describe.ts";
import type { Seen } from "./memory/history.ts";
import type { Parts } from "./parts.ts";
import type { CallInput } from "./question.ts";
import { denial, type Permission, type Ruling, stillPending } from "./ruling.ts";
import { hasCode, unexpected, wentUnanswered } from "./service/failures.ts";

const MOST_CORRECTIONS = 5;

/** One call's question to the service: its nonce, and what was known when the service last had it undecided. */
export class Inquiry {
  private readonly parts: Parts;
  private readonly input: CallInput;
  private readonly signal: AbortSignal;
  private readonly ownNonce: boolean;
  private nonce: string;
  /** Set when the nonce comes from an earlier attempt whose answer was lost. */
  private inherited: "unchecked" | "checked" | undefined;
  private seen: Seen;
  private mandate: SignedMandate | null;
  private described: Described;
  private waited = false;

  constructor(parts: Parts, input: CallInput, nonce: string | undefined, signal: AbortSignal) {
    const names = parts.memory.notes.names();
    this.parts = parts;
    this.input = input;
    this.signal = signal;
    this.seen = parts.memory.history.current(names);
    this.mandate = (this.seen.mandate && parts.signed.keptMandate(this.seen.mandate.hash)) ?? null;
    this.described = describe(input, this.mandate);
    this.ownNonce = nonce === undefined;
    const unanswered = this.ownNonce ? parts.memory.takeUnanswered(names, () => this.identity()) : undefined;
    this.inherited = unanswered ? "unchecked" : undefined;
    this.nonce = nonce ?? unanswered ?? newNonce();
  }

  /** One poll, repeated if the mandate has changed or a restore has been acknowledged. */
  async ask(waitSeconds: number): Promise<Ruling> {
    const until = performance.now() + waitSeconds * 1000;
    let mandateChanged = false;
    for (let corrections = 0; ; corrections++) {
      try {
        if (mandateChanged || this.inherited === "unchecked") await this.catchUp();
        return await this.exchange(Math.max(Math.ceil(until - performance.now()), 0) / 1000);
      } catch (error) {
        if (corrections === MOST_CORRECTIONS) throw error;
        if (hasCode(error, "mandate_changed")) mandateChanged = true;
        else if (!hasCode(error, "history_rewritten") || !(await acceptRestore(this.parts, this.seen, this.signal))) {
          throw error;
        }
        this.seen = this.parts.memory.history.current();
      }
    }
  }

  /** Lets a retry of this call collect a decision that may have been made, so that no approval is wasted. */
  abandon(): void {
    if (this.ownNonce) this.parts.memory.leaveUnanswered(this.identity(), this.nonce);
  }

  private identity(): string {
    return sha256Hex(`${this.described.hash} ${this.mandate?.hash}`);
  }

  private async catchUp(): Promise<void> {
    const { frozen, mandate } = await this.parts.service.agent(this.signal);
    const before = { identity: this.identity(), hash: this.described.hash };
    this.mandate = await this.currentMandate(mandate?.hash ?? null);
    this.described = describe(this.input, this.mandate);
    // A decision that an earlier attempt left behind must not outlive a freeze or its mandate.
    const stale = this.inherited && (frozen || mandate?.revoked || this.identity() !== before.identity);
    if (stale || (this.ownNonce && this.described.hash !== before.hash)) this.renewNonce();
    this.inherited &&= "checked";
  }

  private renewNonce(): void {
    this.nonce = newNonce();
    this.inherited = undefined;
  }

  private async currentMandate(hash: string | null): Promise<SignedMandate | null> {
    const mandate = hash === null ? null : await this.parts.signed.mandate(hash, this.signal);
    checkNoOlderMandate(this.seen, mandate);
    if (mandate) this.parts.memory.history.sawMandate(this.seen, mandate);
    return mandate;
  }

  private async exchange(waitSeconds: number): Promise<Ruling> {
    const { parts, nonce, seen, signal } = this;
    const query = { nonce, waitSeconds, mandate: this.mandate?.hash ?? null, since: seen.head?.size };
    // Two turns of the event loop later, a question to a nearby service has left.
    if (parts.oneShot && !this.waited) setImmediate(() => setImmediate(() => this.prepare()));
    const answer = await parts.service.decide(this.described.text, query, signal);
    if (answer.decision === "pending") {
      if (!answer.request) throw unexpected(parts.service.url, "a hold that names no request");
      this.seen = parts.memory.history.current();
      this.waited = true;
      this.inherited = undefined;
      return stillPending(answer.request, answer.reason);
    }
    const decision = await checkReceipt(parts, { callHash: this.described.hash, nonce, seen }, answer, signal);
    if (decision.verdict === "allow") return this.permit(decision, answer);
    if (!this.inherited) return denial(decision.cause, answer);
    this.renewNonce();
    return this.exchange(0);
  }

  /** Whatever fails here fails again, and is reported, when the answer is checked. */
  private prepare(): void {
    if (!this.mandate) return;
    forecast(this.mandate.compiled, this.described.call);
    this.parts.signed.logKey(this.signal).catch(() => {});
  }

  private async permit(decision: Decision, answer: DecisionAnswer): Promise<Permission> {
    const { parts, input, described, nonce, signal } = this;
    try {
      const mandate = await this.currentMandate(decision.mandate);
      // Files can change during a hold, and another mandate may ask about other paths.
      const now = this.waited || mandate?.hash !== this.mandate?.hash ? describe(input, mandate) : described;
      if (this.waited) checkLinksUnmoved(described);
      const permission = { run: true, nonce, receipt: answer.receipt as string } as const;
      if (decision.cause !== "approval") {
        checkMandateAllows(decision, mandate, now);
        signal.throwIfAborted();
        return { ...permission, by: "mandate", arguments: input.arguments, edited: false };
      }
      const edit = editOf(decision, described.call, answer.editedCall);
      const calls = edit ? [now, describe({ ...input, arguments: edit.arguments }, mandate)] : [now];
      const useUp = await checkApproved(parts, decision, mandate, calls, signal);
      signal.throwIfAborted();
      useUp();
      return { ...permission, by: "approval", arguments: (edit ?? input).arguments, edited: edit !== undefined };
    } catch (error) {
      const final = !signal.aborted && !wentUnanswered(error) && !hasCode(error, "approval_replayed");
      if (final && !hasCode(error, "history_rewritten")) parts.outcomes.add(nonce, "not_forwarded");
      throw error;
    }
  }
}
