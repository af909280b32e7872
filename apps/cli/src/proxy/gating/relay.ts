import type { JsonObject } from "@sayso/protocol";
import {
  at,
  cancelledKeyOf,
  errorMessage,
  keyOf,
  type Message,
  partsOf,
  progressKeyOf,
  RPC_ERROR,
  requestKeyOf,
  responseKeyOf,
  type Send,
} from "../messages/message.ts";
import { ambiguous, reject, TOOLS_CALL } from "../messages/screen.ts";
import { GatedCall } from "./gated-call.ts";
import type { Guard } from "./guard.ts";

/** Where one message of a client's goes, and where what we say about it goes. */
export interface Route {
  toServer: Send;
  toClient: Send;
  /** The request was cancelled, and no answer will follow. */
  cancelled?(): void;
}

/** Why a request will get no answer from the server. */
export interface Loss {
  why: string;
  mayHaveRun: boolean;
}

interface Open {
  request: JsonObject;
  route: Route;
  call?: GatedCall;
}

/** One client's conversation with the server, on any transport. Only `tools/call` waits, and it blocks nothing else. */
export class Relay {
  private readonly guard: Guard;
  private readonly open = new Map<string, Open>();
  private readonly byProgress = new Map<string | undefined, GatedCall>();

  constructor(guard: Guard) {
    this.guard = guard;
  }

  get idle(): boolean {
    return this.open.size === 0;
  }

  /** Whether any call still awaits its ruling. */
  get deciding(): boolean {
    return [...this.open.values()].some(({ call }) => call && !call.forwarded);
  }

  /** False if the message only cancelled held calls, so that nothing follows from it. */
  fromClient(message: Message, route: Route): boolean {
    const parts = partsOf(message);
    const keys = parts.flatMap((part) => requestKeyOf(part) ?? []);
    const own = this.ownAnswer(message, keys);
    if (own) route.toClient(own);
    else if (at(message.value, "method") === TOOLS_CALL) this.gate(keys[0] as string, message, route);
    else {
      for (const request of parts) {
        const key = requestKeyOf(request);
        if (key !== undefined) this.open.set(key, { request, route });
      }
      if (parts.filter((part) => this.cancel(cancelledKeyOf(part))).length === parts.length) return false;
      route.toServer(message);
    }
    return true;
  }

  /** Gives what the client should get. */
  fromServer(message: Message): Message {
    let result = message;
    for (const part of partsOf(message)) {
      if (part.method === "notifications/progress") {
        const progress = this.byProgress.get(keyOf(at(part, "params", "progressToken")))?.progress;
        result = progress?.keepRising(result) ?? result;
      }
      const key = responseKeyOf(part);
      const open = key === undefined ? undefined : this.open.get(key);
      if (key === undefined || !open || open.call?.forwarded === false) continue;
      this.forget(key);
      result = open.call ? open.call.finish(result, part) : this.guard.tasks.observe(open.request, result);
    }
    return result;
  }

  /** The keys of the open requests that came by this route. */
  openOn(route: Route): string[] {
    return [...this.open].flatMap(([key, open]) => (open.route === route ? [key] : []));
  }

  /** The request gets no answer. True if the server never heard of it. */
  cancel(key: string | undefined): boolean {
    const open = key === undefined ? undefined : this.forget(key);
    open?.call?.abandon();
    open?.route.cancelled?.();
    return open?.call?.forwarded === false;
  }

  /** Ends holds, and with `all` also calls that are only being judged. Each is answered as not executed. */
  stopWaiting(which: "held" | "all", key?: string): void {
    for (const [openKey, { call }] of this.open) {
      if (call?.forwarded === false && (which === "all" || call.held) && (key ?? openKey) === openKey) call.abandon();
    }
  }

  /** Answers a request in the server's place. It is never sent again. */
  lose(key: string | undefined, { why, mayHaveRun }: Loss): void {
    const open = key === undefined ? undefined : this.open.get(key);
    if (key === undefined || !open) return;
    open.call?.abandon(mayHaveRun ? "unknown" : "not_forwarded");
    if (open.call?.forwarded === false) return;
    this.forget(key);
    const consequence = mayHaveRun
      ? "The call may or may not have run: check before repeating it."
      : "The call did not run.";
    open.route.toClient(errorMessage(open.request.id, RPC_ERROR.internal, open.call ? `${why} ${consequence}` : why));
  }

  loseAll(why: string): void {
    for (const key of this.open.keys()) this.lose(key, { why, mayHaveRun: true });
  }

  private ownAnswer({ value }: Message, keys: string[]): Message | undefined {
    if (keys.some((key) => this.open.has(key)) || new Set(keys).size < keys.length) {
      return reject(value, ambiguous("its id belongs to a request that is still open")).toClient;
    }
    return Array.isArray(value) || keys.length === 0 ? undefined : this.guard.tasks.answer(value);
  }

  private gate(key: string, message: Message, route: Route): void {
    const call = new GatedCall(this.guard, message);
    this.open.set(key, { request: message.value as JsonObject, route, call });
    if (call.progress) this.byProgress.set(progressKeyOf(message.value), call);
    const stillOpen = (): boolean => this.open.get(key)?.call === call;
    call.decide({
      notify: (notification) => stillOpen() && route.toClient(notification),
      refuse: (refusal) => stillOpen() && this.forget(key) && route.toClient(refusal),
      forward: (permitted) => (stillOpen() ? route.toServer(permitted) : call.abandon("not_forwarded")),
    });
  }

  private forget(key: string): Open | undefined {
    const open = this.open.get(key);
    this.open.delete(key);
    if (open?.call?.progress) this.byProgress.delete(progressKeyOf(open.request));
    return open;
  }
}
