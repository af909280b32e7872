import { existsSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { loginFile } from "../../login/saved-login.ts";
import { shellLine } from "../../shared/words.ts";
import { at, LARGEST_SERVER_MESSAGE, type Message, readServerMessage } from "../messages/message.ts";
import { TOOLS_CALL } from "../messages/screen.ts";
import { type Endpoint, type Headers, MOVED, Undelivered } from "./endpoint.ts";

export interface EventHandlers {
  /** `message` is absent when the event carries no JSON-RPC, as one that only sets the id does not. */
  event(event: EventSourceMessage, message: Message | undefined): void;
  retry?(milliseconds: number): void;
  comment?(): void;
  /** Awaited after each piece, to read no faster than the client does. */
  caughtUp?(): Promise<unknown> | undefined;
}

export function isEventStream(response: IncomingMessage): boolean {
  return response.statusCode === 200 && /^text\/event-stream/i.test(response.headers["content-type"] ?? "");
}

function tooLarge(limit = LARGEST_SERVER_MESSAGE): Undelivered {
  return new Undelivered(`The server's answer is larger than the limit of ${limit / 2 ** 20} MiB.`, true);
}

export async function readBody(response: IncomingMessage, limit = LARGEST_SERVER_MESSAGE): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) throw tooLarge(limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readEvents(response: IncomingMessage, handlers: EventHandlers): Promise<void> {
  let sinceEvent = 0;
  const parser = createParser({
    onEvent: (event) => {
      sinceEvent = 0;
      handlers.event(
        event,
        (event.event || "message") === "message" ? readServerMessage(Buffer.from(event.data)) : undefined,
      );
    },
    onRetry: handlers.retry,
    onComment: handlers.comment,
  });
  for await (const text of response.setEncoding("utf8") as AsyncIterable<string>) {
    sinceEvent += text.length;
    if (sinceEvent > LARGEST_SERVER_MESSAGE) throw tooLarge();
    parser.feed(text);
    await handlers.caughtUp?.();
  }
}

export async function readMessages(response: IncomingMessage): Promise<Message[]> {
  const messages: (Message | undefined)[] = [];
  if (isEventStream(response)) await readEvents(response, { event: (_event, message) => messages.push(message) });
  else messages.push(readServerMessage(await readBody(response)));
  return messages.filter((message) => message !== undefined);
}

export function wantsSignIn({ statusCode, headers }: IncomingMessage): boolean {
  return statusCode === 401 || (statusCode === 403 && /insufficient_scope/.test(headers["www-authenticate"] ?? ""));
}

function signInAdvice({ statusCode, headers }: IncomingMessage, url: URL): string {
  const challenge = headers["www-authenticate"] ?? "";
  const scope = statusCode === 403 ? /\bscope="(\w[\w .:/-]*)"/.exec(challenge)?.[1] : undefined;
  // The path of a server that has no OAuth may hold its token.
  if (!/resource_metadata=|insufficient_scope/.test(challenge) && !existsSync(loginFile(url)))
    return "Give sayso-mcp its credentials with --header or --header-env, or sign in with `sayso-mcp login URL`.";
  const command = shellLine(["sayso-mcp", "login", url.origin + url.pathname, ...(scope ? ["--scope", scope] : [])]);
  return `It needs a sign-in. Run \`${command}\` in a terminal, then try again.`;
}

/** What a person can do about an HTTP answer that holds no JSON-RPC answer. */
export function httpFailure(response: IncomingMessage, url: URL): Undelivered {
  const { statusCode: status = 0, headers } = response;
  let advice = "";
  if (wantsSignIn(response)) advice = ` ${signInAdvice(response, url)}`;
  else if (status === 403) advice = " Check the credentials that sayso-mcp has for it.";
  else if (headers.location) advice = ` If it has moved, use --url ${headers.location.split("?")[0]}`;
  else if (status === 404 || status === 405) advice = " Check that --url is its MCP endpoint.";
  const refused = MOVED.includes(status) || (status >= 400 && status < 500 && status !== 408);
  return new Undelivered(`The server gave no answer (HTTP ${status}).${advice}`, !refused);
}

interface Posted {
  message: Message | undefined;
  headers: Headers;
  signal: AbortSignal;
  to?: URL;
}

/** As `httpFailure`, for a message that may be a call. A 401 or 403 may then come from the tool, after it has run. */
export async function postFailure(response: IncomingMessage, endpoint: Endpoint, posted: Posted): Promise<Undelivered> {
  const { message, headers, signal, to } = posted;
  const { statusCode: status } = response;
  const failure = httpFailure(response, endpoint.url);
  if (at(message?.value, "method") !== TOOLS_CALL || (status !== 401 && status !== 403)) return failure;
  return new Undelivered(failure.why, !(await endpoint.refusesAll(status, headers, signal, to)));
}
