import type { IncomingMessage, ServerResponse } from "node:http";
import type { Guard } from "../gating/guard.ts";
import { Relay } from "../gating/relay.ts";
import { cancelledKeyOf, type Message } from "../messages/message.ts";
import type { Endpoint } from "../remote/endpoint.ts";
import type { Backend } from "./listen.ts";
import { pickHeaders, Visit } from "./visit.ts";

const TO_SERVER = /^(mcp-.*|accept|content-type|last-event-id|traceparent|tracestate|baggage)$/;
/** How long a broken stream's requests wait for their client to resume it. */
const RESUMABLE_MS = 10 * 60_000;

/** HTTP on both sides. Sessions, streams and statuses are the server's own, and only tool calls stop on the way. */
export class Passthrough implements Backend {
  private readonly guard: Guard;
  private readonly endpoint: Endpoint;
  private readonly passesAuthorization: boolean;
  /** By session id, while a request is open. Without a session, ids are unique only within one request. */
  private readonly conversations = new Map<string | IncomingMessage, { relay: Relay; visits: number }>();

  constructor(guard: Guard, endpoint: Endpoint, passesAuthorization: boolean) {
    this.guard = guard;
    this.endpoint = endpoint;
    this.passesAuthorization = passesAuthorization;
  }

  handle(request: IncomingMessage, response: ServerResponse, message?: Message): void {
    const headers = pickHeaders(request.headers, TO_SERVER);
    if (this.passesAuthorization && request.headers.authorization)
      headers.authorization = request.headers.authorization;
    const sessionId = headers["mcp-session-id"];
    const owner = sessionId ?? request;
    const conversation = this.conversations.get(owner) ?? { relay: new Relay(this.guard), visits: 0 };
    const { relay } = conversation;
    const { endpoint } = this;
    const visit = new Visit({ endpoint, relay, method: request.method as string, headers, message }, response);
    this.conversations.set(owner, conversation);
    conversation.visits++;
    response.on("close", () => {
      const leave = (): void => {
        for (const key of relay.openOn(visit)) relay.cancel(key);
        if (--conversation.visits === 0) this.conversations.delete(owner);
      };
      const resumable = sessionId !== undefined && visit.resumable && relay.openOn(visit).length > 0;
      if (resumable) setTimeout(leave, RESUMABLE_MS).unref();
      else leave();
    });
    if (request.method === "DELETE") relay.stopWaiting("all");
    if (message) this.post(message, relay, visit, sessionId === undefined);
    else visit.forward(undefined);
  }

  async close(): Promise<void> {
    for (const { relay } of this.conversations.values()) relay.loseAll("The proxy was stopped.");
    await new Promise(setImmediate);
    this.endpoint.close();
  }

  private post(message: Message, relay: Relay, visit: Visit, sessionless: boolean): void {
    const cancelled = cancelledKeyOf(message.value);
    if (cancelled !== undefined) {
      // Without a session nothing says whose request is meant. Ending too many holds is the safe mistake.
      const others = [...this.conversations].flatMap(([owner, { relay }]) =>
        typeof owner === "string" ? [] : [relay],
      );
      for (const holder of sessionless ? others : []) holder.stopWaiting("all", cancelled);
    }
    if (!relay.fromClient(message, visit)) visit.accept();
  }
}
