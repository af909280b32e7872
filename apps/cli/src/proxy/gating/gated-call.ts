import { type HeldAs, type Permission, type Refusal, stillPending } from "@sayso/client";
import { isJsonObject, type JsonObject, type Outcome, visibleText } from "@sayso/protocol";
import {
  at,
  compose,
  type Message,
  modernVersionOf,
  progressKeyOf,
  resultMessage,
  rewrite,
  type Send,
} from "../messages/message.ts";
import { warn } from "../warn.ts";
import { isContinuation } from "./continuations.ts";
import type { Guard } from "./guard.ts";
import { Progress } from "./progress.ts";
import { noteEdit, refusalResult } from "./results.ts";
import { outcomeOf } from "./tasks.ts";

/** One `tools/call`, from its arrival to its answer. */
export class GatedCall {
  readonly progress: Progress | undefined;
  private readonly guard: Guard;
  private readonly message: Message;
  private readonly request: JsonObject;
  private readonly params: JsonObject;
  private readonly asking = new AbortController();
  private permission: Permission | undefined;
  private heldAs: HeldAs | undefined;

  constructor(guard: Guard, message: Message) {
    this.guard = guard;
    this.message = message;
    this.request = message.value as JsonObject;
    this.params = this.request.params as JsonObject;
    if (progressKeyOf(this.request)) this.progress = new Progress(at(this.params, "_meta", "progressToken") ?? "");
  }

  get forwarded(): boolean {
    return this.permission !== undefined;
  }

  get held(): boolean {
    return this.heldAs !== undefined && !this.forwarded;
  }

  /** Calls exactly one of `refuse` and `forward`. */
  async decide({ notify, refuse, forward }: Record<"notify" | "refuse" | "forward", Send>): Promise<void> {
    const continued = this.guard.continuations.take(this.params);
    const onHold = (request: HeldAs): void => {
      const waiting = `Waiting for the owner's approval: ${visibleText(request.url)}`;
      this.heldAs = request;
      warn(waiting);
      this.progress?.startWaiting(waiting, notify);
    };
    const ruling = continued ?? (await this.guard.ask(this.params, { signal: this.asking.signal, onHold }));
    this.progress?.stopWaiting();
    if (!ruling.run) return refuse(this.refusal(ruling));
    this.permission = ruling;
    forward(this.permitted(ruling, continued !== undefined));
  }

  /** The caller has gone, or the server has. A call that was not yet forwarded never will be. */
  abandon(outcome: Outcome = "unknown"): void {
    this.asking.abort();
    if (this.permission) this.guard.report(this.permission, outcome);
  }

  /** Takes the server's answer and gives the client's. */
  finish(response: Message, part: JsonObject): Message {
    const { permission, guard } = this;
    if (!permission) return response;
    if (isJsonObject(part.result) && part.result.resultType === "input_required") {
      guard.continuations.expect(this.params, part.result, permission);
      return response;
    }
    if (guard.tasks.start(part.result, permission)) return response;
    guard.report(permission, outcomeOf(part));
    return permission.edited ? rewrite(response, (value) => noteEdit(value, permission.arguments)) : response;
  }

  private refusal(ruling: Refusal): Message {
    // A hold that the proxy ends leaves its request open, and the agent can still use the link.
    const refusal = ruling.code === "cancelled" && ruling.request ? stillPending(ruling.request) : ruling;
    const result = refusalResult(refusal);
    const asTask = isJsonObject(this.params.task) && modernVersionOf(this.request) === undefined;
    return resultMessage(this.request.id, asTask ? this.guard.tasks.standIn(result, refusal.message) : result);
  }

  /** The client's own bytes, unless a person approved something else. */
  private permitted({ by, edited, arguments: allowed }: Permission, continued: boolean): Message {
    // The approver saw only the arguments, so answers to questions that we never relayed stay behind.
    const unseenAnswers = by === "approval" && !continued && isContinuation(this.params);
    if (!edited && !unseenAnswers) return this.message;
    const { requestState: _state, inputResponses: _responses, ...fresh } = this.params;
    return compose({ ...this.request, params: { ...(unseenAnswers ? fresh : this.params), arguments: allowed } });
  }
}
