import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import { buffer } from "node:stream/consumers";
import { decodeUtf8, type Json, LIMITS, parseJson, problemSchema, SaysoError } from "@sayso/protocol";
import type * as z from "zod/mini";
import { connectionsTo, whyUnreachable } from "../network/connections.ts";
import { refused, silent, unexpected, unreachable } from "./failures.ts";

const LARGEST_ANSWER_BYTES = 4 * LIMITS.messageBytes;
const GATEWAY_FAILURES = [408, 502, 503, 504];

export interface Patience {
  timeoutMs: number;
  signal?: AbortSignal;
}

type Sending = Patience & { method?: "PUT" };

interface Reply {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: Buffer;
}

/** The service over HTTP. It follows no redirect, since the key would go along. */
export class Http {
  private readonly url: string;
  private readonly headers: Record<string, string>;
  private readonly client: typeof http | typeof https;
  private readonly agent: http.Agent;

  constructor(url: string, headers: Record<string, string>) {
    this.url = url;
    this.headers = headers;
    this.client = url.startsWith("https:") ? https : http;
    this.agent = connectionsTo(new URL(url), { keepAlive: true, maxFreeSockets: 8, timeout: 30_000 });
  }

  /** By default, a GET without a body and a POST with one. */
  async json<Value>(path: string, schema: z.ZodMiniType<Value>, patience: Sending, body?: string): Promise<Value> {
    const reply = await this.send(path, patience, body);
    const { data } = schema.safeParse(jsonIn(reply));
    if (reply.status !== 200 || data === undefined) throw this.failure(reply);
    return data;
  }

  async text(path: string, patience: Patience): Promise<string> {
    const reply = await this.send(path, patience);
    if (reply.status !== 200) throw this.failure(reply);
    return reply.body.toString();
  }

  async post(path: string, patience: Patience, body: string): Promise<void> {
    const reply = await this.send(path, patience, body);
    if (reply.status !== 204) throw this.failure(reply);
  }

  /** A GET of any length. `timeoutMs` bounds each silence. */
  async *chunks(path: string, { timeoutMs }: Patience): AsyncGenerator<Uint8Array> {
    const sent = this.client.get(this.url + path, { headers: this.headers, agent: this.agent });
    sent.on("error", () => {}).setTimeout(timeoutMs, () => sent.destroy(silent(this.url)));
    try {
      const [response] = (await once(sent, "response")) as [http.IncomingMessage];
      const { statusCode: status = 0, headers } = response;
      const isPage = headers["content-type"]?.startsWith("text/html");
      if (status !== 200 || isPage) throw this.failure({ status, headers, body: await buffer(response) });
      yield* response;
    } catch (error) {
      throw error instanceof SaysoError ? error : unreachable(this.url, whyUnreachable(error as Error));
    } finally {
      sent.destroy();
    }
  }

  close(): void {
    this.agent.destroy();
  }

  private send(path: string, { timeoutMs, signal, method }: Sending, body?: string): Promise<Reply> {
    // The fingerprint is public, and is asked for before the service is known to be ours.
    const headers: Record<string, string> = { accept: "application/json", ...(path !== "/v1/trust" && this.headers) };
    if (body !== undefined) headers["content-type"] = "application/json";
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const release = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      };
      const fail = (error: unknown): void => {
        release();
        reject(error);
        sent.destroy();
      };
      const abort = (): void => fail(signal?.reason);
      const broken = (error: NodeJS.ErrnoException): void => fail(unreachable(this.url, whyUnreachable(error)));
      const receive = (response: http.IncomingMessage): void => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on("error", broken).on("data", (chunk: Buffer) => {
          chunks.push(chunk);
          size += chunk.length;
          if (size > LARGEST_ANSWER_BYTES) fail(unexpected(this.url, "more data than any answer holds"));
        });
        response.on("end", () => {
          release();
          resolve({ status: response.statusCode ?? 0, headers: response.headers, body: Buffer.concat(chunks) });
        });
      };
      const options = { method: method ?? (body === undefined ? "GET" : "POST"), headers, agent: this.agent };
      const sent = this.client.request(this.url + path, options, receive).on("error", broken);
      sent.end(body);
      const timer = setTimeout(() => fail(silent(this.url)), timeoutMs);
      signal?.addEventListener("abort", abort);
    });
  }

  private failure(reply: Reply): Error {
    const { status, headers } = reply;
    const { data: problem } = problemSchema.safeParse(jsonIn(reply));
    if (status >= 400 && problem) return refused(problem);
    if (GATEWAY_FAILURES.includes(status)) return unreachable(this.url, `HTTP ${status} from a gateway`);
    if (status === 413) return unexpected(this.url, "HTTP 413: a gateway's limit on request size is below 9 MiB");
    if (headers.location) return unexpected(this.url, `a redirect to ${headers.location.split("?")[0]}`);
    const kind = headers["content-type"]?.split(";")[0] ?? "no content type";
    return unexpected(this.url, `something other than Sayso's answer (HTTP ${status}, ${kind})`);
  }
}

function jsonIn({ body }: Reply): Json | undefined {
  try {
    return parseJson(decodeUtf8(body));
  } catch {
    return undefined;
  }
}
