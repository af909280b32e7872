import type { IncomingMessage, ServerResponse } from "node:http";
import { type JsonObject, randomToken } from "@sayso/protocol";
import type { Guard } from "../gating/guard.ts";
import { at, keyOf, type Message } from "../messages/message.ts";
import type { Connect } from "../upstream.ts";
import { ChildSession } from "./child-session.ts";
import type { Hosted } from "./hosted.ts";
import type { Backend } from "./listen.ts";
import { isModern } from "./modern-checks.ts";
import { Reply, turnAway } from "./reply.ts";
import { SharedChild } from "./shared-child.ts";

const MOST_SESSIONS = 32;
const IDLE_SESSION_MS = 30 * 60_000;

/** A stdio server over HTTP: a process for each session, and one for all the clients that have none. */
export class Children implements Backend {
  private readonly guard: Guard;
  private readonly connect: Connect;
  private readonly sessions = new Map<string, ChildSession>();
  private readonly running = new Set<Hosted>();
  private readonly sweeper = setInterval(() => this.endIdle(IDLE_SESSION_MS, MOST_SESSIONS), 60_000).unref();
  private shared: SharedChild | undefined;
  private closing = false;

  constructor(guard: Guard, connect: Connect) {
    this.guard = guard;
    this.connect = connect;
  }

  handle(request: IncomingMessage, response: ServerResponse, message?: Message): void {
    const id = request.headers["mcp-session-id"]?.toString();
    const session = id === undefined ? undefined : this.sessions.get(id);
    const isRequest = keyOf(at(message?.value, "id")) !== undefined;
    const modern = isModern(request.headers, message?.value);
    if (this.closing) turnAway(response, 503, "The proxy is stopping.");
    else if (message && modern && isRequest)
      this.sharedChild().request(message.value as JsonObject, request.headers, new Reply(response));
    else if (message && isRequest && at(message.value, "method") === "initialize") this.open(message, response);
    else if (message && id === undefined && !isRequest) response.writeHead(202).end();
    else if (message && id === undefined) turnAway(response, 400, "Send initialize first, then its Mcp-Session-Id.");
    else if (id === undefined) turnAway(response, 405, "Without a session, use POST.", { allow: "POST" });
    else if (!session) turnAway(response, 404, "Session not found. Send initialize again.");
    else if (message) session.post(message, new Reply(response));
    else if (request.method === "GET") session.listen(new Reply(response));
    else {
      this.end(id);
      response.writeHead(200).end();
    }
  }

  async close(): Promise<void> {
    this.closing = true;
    clearInterval(this.sweeper);
    await Promise.all([...this.running].map((child) => child.stop()));
  }

  private sharedChild(): SharedChild {
    this.shared ??= this.watch(new SharedChild(this.guard, this.connect), () => {
      this.shared = undefined;
    });
    return this.shared;
  }

  private open(initialize: Message, response: ServerResponse): void {
    // Many clients never say goodbye.
    if (this.sessions.size >= MOST_SESSIONS) this.endIdle(0, 1);
    if (this.sessions.size >= MOST_SESSIONS) {
      turnAway(response, 503, `The proxy is at its limit of ${MOST_SESSIONS} sessions.`);
      return;
    }
    const id = randomToken();
    const session = this.watch(new ChildSession(this.guard, this.connect), () => this.sessions.delete(id));
    this.sessions.set(id, session);
    session.post(initialize, new Reply(response, { headers: { "mcp-session-id": id } }));
  }

  private watch<Running extends Hosted>(child: Running, onEnded: () => void): Running {
    this.running.add(child);
    child.ended.then(() => {
      this.running.delete(child);
      onEnded();
    });
    return child;
  }

  private endIdle(idleMs: number, most: number): void {
    const idle = [...this.sessions].filter(([, { idle, lastUsed }]) => idle && performance.now() - lastUsed >= idleMs);
    for (const [id] of idle.sort(([, a], [, b]) => a.lastUsed - b.lastUsed).slice(0, most)) this.end(id);
  }

  private end(id: string): void {
    this.sessions.get(id)?.stop();
    this.sessions.delete(id);
  }
}
