import type { JsonObject } from "@sayso/protocol";
import type { Route } from "../gating/relay.ts";
import { at, keyOf, type Message, partsOf, progressKeyOf, requestKeyOf, responseKeyOf } from "../messages/message.ts";
import { Hosted } from "./hosted.ts";
import type { Reply } from "./reply.ts";

const MOST_QUEUED = 100;
const ANNOUNCEMENT = /^notifications\/(.*\/list_changed|resources\/updated)$/;

interface Posted {
  reply: Reply;
  awaited: Set<string | undefined>;
  progressKeys: (string | undefined)[];
}

/** A session of the 2025 revisions in front of a stdio server, which expects one client and so is started for it. */
export class ChildSession extends Hosted {
  lastUsed = performance.now();
  private readonly posts = new Set<Posted>();
  private announcements: Reply | undefined;
  private queued: Message[] = [];

  get idle(): boolean {
    return this.posts.size === 0 && !this.announcements?.open;
  }

  post(message: Message, reply: Reply): void {
    const requests = partsOf(message).filter((part) => requestKeyOf(part) !== undefined);
    const posted = { reply, awaited: new Set(requests.map(requestKeyOf)), progressKeys: requests.map(progressKeyOf) };
    const route: Route = {
      toServer: (permitted) => this.upstream.send(permitted),
      toClient: (own) => this.answer(posted, own),
      cancelled: () => reply.end(),
    };
    this.track(reply, () => {
      this.posts.delete(posted);
      // A call that runs goes on. One that is held must not claim an approval for nobody.
      for (const key of this.relay.openOn(route)) this.relay.stopWaiting("all", key);
    });
    if (requests.length > 0) this.posts.add(posted);
    else reply.response.writeHead(202).end();
    this.relay.fromClient(message, route);
  }

  listen(reply: Reply): void {
    this.announcements?.end();
    this.announcements = reply;
    this.ended.then(() => reply.end());
    this.track(reply, () => {});
    reply.startStream();
    for (const message of this.queued.splice(0)) reply.event(message);
  }

  private track(reply: Reply, onClose: () => void): void {
    this.lastUsed = performance.now();
    reply.response.on("close", () => {
      this.lastUsed = performance.now();
      onClose();
    });
  }

  private answer(posted: Posted, message: Message): void {
    for (const part of partsOf(message)) posted.awaited.delete(responseKeyOf(part));
    if (posted.awaited.size > 0) {
      posted.reply.event(message);
      return;
    }
    this.posts.delete(posted);
    posted.reply.finish(message);
  }

  /** stdio does not say which request a server's own message belongs to, so the newest open one carries it. */
  protected deliver(message: Message): void {
    const part = partsOf(message)[0] as JsonObject;
    const posts = [...this.posts];
    if (part.method === undefined) {
      const posted = posts.find(({ awaited }) => awaited.has(responseKeyOf(part)));
      if (posted) this.answer(posted, message);
      return;
    }
    const token = keyOf(at(part, "params", "progressToken"));
    const related = token === undefined ? undefined : posts.find(({ progressKeys }) => progressKeys.includes(token));
    const replies = [posts.at(-1)?.reply, this.announcements];
    if (ANNOUNCEMENT.test(String(part.method))) replies.reverse();
    const reply = [related?.reply, ...replies].find((candidate) => candidate?.open);
    if (reply) reply.event(message);
    else this.queued = [...this.queued.slice(1 - MOST_QUEUED), message];
  }
}
