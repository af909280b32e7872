import type { IncomingMessage } from "node:http";
import { at, compose, type Message } from "../messages/message.ts";
import { httpFailure, readMessages } from "./body.ts";
import { type Endpoint, type Headers, POST_HEADERS, Undelivered } from "./endpoint.ts";

export const INITIALIZED = compose({ jsonrpc: "2.0", method: "notifications/initialized" });

/** The session of the 2025 revisions. A client on stdio knows nothing of it, so it is kept and renewed here. */
export class Session {
  id: string | undefined;
  private readonly endpoint: Endpoint;
  private version: string | undefined;
  private handshake: Message | undefined;
  private renewal: Promise<void> | undefined;

  constructor(endpoint: Endpoint) {
    this.endpoint = endpoint;
  }

  get headers(): Headers {
    return {
      ...(this.id !== undefined && { "mcp-session-id": this.id }),
      ...(this.version !== undefined && { "mcp-protocol-version": this.version }),
    };
  }

  begin(handshake: Message, response: IncomingMessage, answer: Message): void {
    const version = at(answer.value, "result", "protocolVersion");
    if (typeof version !== "string") return;
    this.handshake = handshake;
    this.version = version;
    this.id = response.headers["mcp-session-id"]?.toString();
  }

  /** Whether the server turned a request away for its session, before any tool could run. */
  async wasRefused(
    sent: Headers,
    { statusCode }: IncomingMessage,
    body: Buffer,
    signal: AbortSignal,
  ): Promise<boolean> {
    if (statusCode === 400) return /valid session id|session not found/i.test(body.toString());
    return statusCode === 401 ? this.endpoint.refusesAll(401, sent, signal) : statusCode === 404;
  }

  /** Repeats the client's handshake, once for all the requests that met the lost session. True if this call did it. */
  async renew(lostId: string, signal: AbortSignal): Promise<boolean> {
    const first = !this.renewal && this.id === lostId;
    if (first) {
      this.renewal = this.shakeHands(signal).finally(() => {
        this.renewal = undefined;
      });
    }
    await this.renewal?.catch((error: Error) => {
      throw new Undelivered(`The server refused its session, and a new one too. ${error.message}`, false);
    });
    return first;
  }

  async end(): Promise<void> {
    if (this.id === undefined) return;
    const ending = this.endpoint.send("DELETE", this.headers, undefined, AbortSignal.timeout(1000));
    await ending.then((response) => response.destroy()).catch(() => {});
  }

  private async shakeHands(signal: AbortSignal): Promise<void> {
    const handshake = this.handshake as Message;
    const response = await this.endpoint.send("POST", POST_HEADERS, handshake.bytes, signal);
    const answer = (await readMessages(response)).find(({ value }) => at(value, "result") !== undefined);
    if (!answer) throw httpFailure(response, this.endpoint.url);
    this.begin(handshake, response, answer);
    (await this.endpoint.send("POST", { ...POST_HEADERS, ...this.headers }, INITIALIZED.bytes, signal)).resume();
  }
}
