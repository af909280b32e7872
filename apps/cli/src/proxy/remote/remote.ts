import { at, cancelledKeyOf, type Message, partsOf, requestKeyOf } from "../messages/message.ts";
import type { Upstream, UpstreamEvents } from "../upstream.ts";
import { warn } from "../warn.ts";
import { type Endpoint, lossOf } from "./endpoint.ts";
import { type Link, Post } from "./post.ts";
import { Session } from "./session.ts";
import { Sse } from "./sse.ts";
import type { Listener } from "./sse-session.ts";
import { Follower } from "./streams.ts";
import { ToolSchemas } from "./tool-schemas.ts";

/** A remote server, for a client on stdio. Each message goes in the style of its own revision. */
export class Remote implements Upstream {
  private readonly events: UpstreamEvents;
  private readonly link: Link;
  private readonly posts = new Set<Post>();
  private readonly closing = new AbortController();
  private listening: AbortController | undefined;
  private handshaken: Promise<void> | undefined;
  private pause: { over: Promise<void>; end(): void } | undefined;
  private stopping = false;

  constructor(endpoint: Endpoint, events: UpstreamEvents, speaksSse: boolean) {
    this.events = events;
    const listener: Listener = {
      endpoint,
      closing: this.closing.signal,
      caughtUp: () => this.pause?.over,
      deliver: (message) => {
        if (at(message.value, "method") === "notifications/tools/list_changed") this.link.schemas.forget();
        events.message(message);
      },
    };
    this.link = {
      ...listener,
      session: new Session(endpoint),
      sse: new Sse(listener, speaksSse),
      schemas: new ToolSchemas(),
      listen: () => this.listen(),
    };
  }

  send(message: Message): void {
    const cancelled = cancelledKeyOf(message.value);
    const target = cancelled === undefined ? undefined : [...this.posts].find((post) => post.awaits(cancelled));
    target?.hangUp();
    // In the modern style hanging up is the cancellation.
    if (target?.modern && !this.link.sse.inUse) return;
    const post = new Post(this.link, message);
    this.posts.add(post);
    const done = this.carry(post, message, this.handshaken);
    // HTTP keeps no order, and what follows the handshake needs its session.
    if (["initialize", "notifications/initialized"].includes(at(message.value, "method") as string))
      this.handshaken = done;
  }

  setPaused(paused: boolean): void {
    if (!paused || this.stopping) {
      this.pause?.end();
      this.pause = undefined;
    } else if (!this.pause) {
      let end = (): void => {};
      const over = new Promise<void>((resolve) => {
        end = resolve;
      });
      this.pause = { over, end };
    }
  }

  stop(graceMs: number): void {
    this.stopping = true;
    this.setPaused(false);
    if (this.posts.size === 0) this.close();
    else setTimeout(() => this.close(), graceMs).unref();
  }

  private async carry(post: Post, message: Message, after: Promise<void> | undefined): Promise<void> {
    try {
      await after;
      await post.send();
    } catch (error) {
      const loss = lossOf(error);
      const keys = partsOf(message).flatMap((part) => requestKeyOf(part) ?? []);
      for (const key of keys) if (post.awaits(key)) this.events.lost(key, loss);
      if (keys.length === 0 && !this.stopping) warn(loss.why);
    }
    this.posts.delete(post);
    if (this.stopping && this.posts.size === 0) this.close();
  }

  private listen(): void {
    this.listening?.abort();
    if (this.stopping) return;
    this.listening = new AbortController();
    const following = { ...this.link, headers: this.link.session.headers, signal: this.listening.signal };
    new Follower(following).announcements().catch(() => {});
  }

  private async close(): Promise<void> {
    if (this.closing.signal.aborted) return;
    this.closing.abort();
    this.listening?.abort();
    for (const post of this.posts) post.hangUp();
    await this.link.session.end();
    this.link.endpoint.close();
    this.events.ended("The proxy was stopped.", 0);
  }
}
