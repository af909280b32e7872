import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import type { JsonObject } from "@sayso/protocol";
import type { Loss, Relay, Route } from "../gating/relay.ts";
import { at, compose, type Message, modernVersionOf, readServerMessage } from "../messages/message.ts";
import { TOOLS_CALL } from "../messages/screen.ts";
import { isEventStream, postFailure, readBody, readEvents } from "../remote/body.ts";
import { type Endpoint, type Headers, lossOf } from "../remote/endpoint.ts";
import { encodeHeaders } from "../remote/mirrored-headers.ts";
import { askOver, ToolSchemas } from "../remote/tool-schemas.ts";
import { Reply, turnAway } from "./reply.ts";

const TO_CLIENT = /^(mcp-.*|content-type|cache-control|allow|retry-after|www-authenticate)$/;

export function pickHeaders(headers: IncomingHttpHeaders, names: RegExp): Headers {
  return Object.fromEntries(
    Object.entries(headers).flatMap(([name, value]) => (names.test(name) ? [[name, `${value}`]] : [])),
  );
}

interface Arrival {
  endpoint: Endpoint;
  relay: Relay;
  method: string;
  headers: Headers;
  message: Message | undefined;
}

/** One HTTP request on its way through to a remote server, and the response on its way back. */
export class Visit implements Route {
  /** The server numbered its events, so the client may come back for the rest. */
  resumable = false;
  private readonly arrival: Arrival;
  private readonly reply: Reply;
  private readonly leaving = new AbortController();

  constructor(arrival: Arrival, response: ServerResponse) {
    this.arrival = arrival;
    this.reply = new Reply(response, { relayed: at(arrival.message?.value, "method") !== TOOLS_CALL });
    response.on("close", () => response.writableFinished || this.leaving.abort());
  }

  toServer(message: Message): void {
    this.forward(message);
  }

  toClient(message: Message): void {
    if (at(message.value, "method") === undefined) this.reply.finish(message);
    else this.reply.event(message);
  }

  cancelled(): void {
    this.reply.end();
    this.leaving.abort();
  }

  accept(): void {
    this.reply.response.writeHead(202).end();
  }

  async forward(message: Message | undefined): Promise<void> {
    const { endpoint, method } = this.arrival;
    try {
      const response = await endpoint.send(method, await this.headersFor(message), message?.bytes, this.leaving.signal);
      await (isEventStream(response) ? this.passStream(response) : this.passBody(response));
    } catch (error) {
      this.fail(lossOf(error));
    }
  }

  /** An edit changes the arguments that the client had mirrored in headers. */
  private async headersFor(message: Message | undefined): Promise<Headers> {
    const { headers, message: original } = this.arrival;
    if (!message || message === original || modernVersionOf(message.value) === undefined) return headers;
    const credentials = pickHeaders(headers, /^authorization$/);
    const params = await new ToolSchemas().mirroredParams(
      message.value as JsonObject,
      askOver(this.arrival.endpoint, credentials, this.leaving.signal),
    );
    return { ...pickHeaders(headers, /^(?!mcp-param-)/), ...encodeHeaders(params) };
  }

  private async passStream(response: IncomingMessage): Promise<void> {
    const { reply } = this;
    reply.startStream(pickHeaders(response.headers, TO_CLIENT));
    await readEvents(response, {
      event: ({ id, event, data }, message) => {
        this.resumable ||= Boolean(id);
        const text = message
          ? this.arrival.relay.fromServer(message).bytes.toString()
          : data.replaceAll("\n", "\ndata: ");
        reply.write(`${event ? `event: ${event}\n` : ""}${id === undefined ? "" : `id: ${id}\n`}data: ${text}\n\n`);
      },
      retry: (milliseconds) => reply.write(`retry: ${milliseconds}\n`),
      caughtUp: () => reply.caughtUp(this.leaving.signal),
    });
    if (this.resumable) reply.end();
    else this.fail({ why: "The server ended its stream without an answer.", mayHaveRun: true });
  }

  private async passBody(response: IncomingMessage): Promise<void> {
    const { reply, arrival } = this;
    const body = await readBody(response);
    // Before the client hears anything, since it may then use the request's id again.
    const failure = await postFailure(response, arrival.endpoint, { ...arrival, signal: this.leaving.signal });
    const message = readServerMessage(body);
    const answer = message && arrival.relay.fromServer(message);
    if (!reply.started && reply.open) {
      const headers = pickHeaders(response.headers, TO_CLIENT);
      reply.response.writeHead(response.statusCode ?? 502, headers).end(answer?.bytes ?? body);
    } else if (answer) {
      // The hold has opened a stream, where there is no status to tell the client what the error is about.
      const id = at(answer.value, "id") ?? at(arrival.message?.value, "id") ?? null;
      reply.finish(at(answer.value, "id") === id ? answer : compose({ ...(answer.value as JsonObject), id }));
    }
    this.fail(failure);
  }

  /** Answers whatever is still open. */
  private fail(loss: Loss): void {
    const { reply } = this;
    const { relay } = this.arrival;
    if (this.resumable && !reply.open) return;
    for (const key of relay.openOn(this)) relay.lose(key, loss);
    if (reply.open && !reply.started) turnAway(reply.response, 502, loss.why);
    else if (reply.open) reply.end();
  }
}
