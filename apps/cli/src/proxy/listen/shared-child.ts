import type { IncomingHttpHeaders } from "node:http";
import { isJsonObject, type Json, type JsonObject, randomId } from "@sayso/protocol";
import type { Route } from "../gating/relay.ts";
import {
  at,
  compose,
  keyOf,
  type Message,
  progressKeyOf,
  responseKeyOf,
  rewrite,
  type Send,
} from "../messages/message.ts";
import { Hosted } from "./hosted.ts";
import { ModernChecks } from "./modern-checks.ts";
import { modernStatusOf, type Reply } from "./reply.ts";

const SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId";
const OWN_REQUEST_MS = 9000;

interface Borrower {
  event: Send;
  finish: Send;
  id: Json;
  progressToken: Json | undefined;
}

/**
 * One stdio server for all modern clients, which have no sessions. Their ids and progress tokens collide,
 * so each request travels under one of ours and its messages get their own back.
 */
export class SharedChild extends Hosted {
  private readonly checks = new ModernChecks((request) => this.ask(request));
  private readonly borrowers = new Map<string | undefined, Borrower>();

  async request(request: JsonObject, headers: IncomingHttpHeaders, reply: Reply): Promise<void> {
    const fault = await this.checks.fault(request, headers);
    if (fault) reply.finish(fault, 400);
    if (!reply.open) return;
    const finish = (answer: Message): void => {
      if (request.method === "tools/list") this.checks.schemas.learn(answer.value);
      reply.finish(answer, modernStatusOf(answer));
    };
    reply.response.on(
      "close",
      this.lend(request, (message) => reply.event(message), finish),
    );
  }

  private ask(request: JsonObject): Promise<unknown> {
    return new Promise((resolve) => {
      const cancel = this.lend(
        request,
        () => {},
        ({ value }) => resolve(value),
      );
      setTimeout(() => resolve(cancel()), OWN_REQUEST_MS).unref();
    });
  }

  /** Returns a function that cancels the request. */
  private lend(request: JsonObject, event: Send, finish: Send): () => void {
    const id = randomId("sayso");
    const params = request.params as JsonObject;
    const meta = params._meta as JsonObject;
    const _meta = progressKeyOf(request) === undefined ? meta : { ...meta, progressToken: id };
    const route: Route = { toServer: (message) => this.upstream.send(message), toClient: (own) => this.deliver(own) };
    this.borrowers.set(keyOf(id), { event, finish, id: request.id as Json, progressToken: meta.progressToken });
    this.relay.fromClient(compose({ ...request, id, params: { ...params, _meta } }), route);
    return () => {
      if (!this.borrowers.delete(keyOf(id))) return;
      this.relay.fromClient(
        compose({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: id } }),
        route,
      );
    };
  }

  protected deliver(message: Message): void {
    const { value } = message;
    if (!isJsonObject(value)) return;
    if (value.method === "notifications/tools/list_changed") this.checks.schemas.forget();
    const owner = at(value, "params", "progressToken") ?? at(value, "params", "_meta", SUBSCRIPTION);
    const key = responseKeyOf(value) ?? keyOf(owner ?? at(value, "params", "requestId"));
    // A log line names no request. With several open it could reach the wrong client, so it is dropped.
    const [only] = key === undefined && this.borrowers.size === 1 ? this.borrowers.values() : [];
    const borrower = only ?? this.borrowers.get(key);
    if (!borrower) return;
    const restored = rewrite(message, (copy) => restore(copy, borrower));
    if (value.method !== undefined && value.method !== "notifications/cancelled") borrower.event(restored);
    else {
      this.borrowers.delete(key);
      this.relay.cancel(key);
      borrower.finish(restored);
    }
  }
}

function restore(message: JsonObject, { id, progressToken }: Borrower): void {
  const body = message.params ?? message.result;
  const places: [unknown, string, Json | undefined][] = [
    [message, "id", id],
    [message.params, "progressToken", progressToken],
    [message.params, "requestId", id],
    [at(body, "_meta"), SUBSCRIPTION, id],
  ];
  for (const [holder, name, own] of places) if (isJsonObject(holder) && name in holder) holder[name] = own ?? null;
}
