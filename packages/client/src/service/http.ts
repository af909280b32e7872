import { decodeUtf8, type Json, LIMITS, parseJson, problemSchema } from "@sayso/protocol";
import type * as z from "zod/mini";
import { refused, silent, unexpected, unreachable } from "./failures.ts";
import type { Listener, Reply, Wire } from "./wire.ts";

const LARGEST_ANSWER_BYTES = 4 * LIMITS.messageBytes;
const GATEWAY_FAILURES = [408, 502, 503, 504];

export interface Patience {
  timeoutMs: number;
  signal?: AbortSignal;
}

/** The service over HTTP. It follows no redirect, since the key would go along. */
export class Http {
  private readonly url: string;
  private readonly authorization: string;
  private readonly wire: Wire;

  constructor(url: string, key: string, wire: Wire) {
    this.url = url;
    this.authorization = `Bearer ${key}`;
    this.wire = wire;
  }

  /** A GET without a body, a POST with one. */
  async json<Value>(path: string, schema: z.ZodMiniType<Value>, patience: Patience, body?: string): Promise<Value> {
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

  close(): void {
    this.wire.close();
  }

  private send(path: string, { timeoutMs, signal }: Patience, body?: string): Promise<Reply> {
    const headers: Record<string, string> = { accept: "application/json" };
    // The fingerprint is public, and is asked for before the service is known to be ours.
    if (path !== "/v1/trust") headers.authorization = this.authorization;
    if (body !== undefined) headers["content-type"] = "application/json";
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const method = body === undefined ? "GET" : "POST";
      const abort = (): void => fail(signal?.reason);
      const release = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      };
      const fail = (error: unknown): void => {
        release();
        reject(error);
        sent.destroy();
      };
      const listener: Listener = {
        broken: (error) => fail(unreachable(this.url, error.code ?? error.name)),
        gather: (stream, then) => {
          const chunks: Buffer[] = [];
          let size = 0;
          stream.on("end", () => then(Buffer.concat(chunks)));
          stream.on("data", (chunk: Buffer) => {
            chunks.push(chunk);
            size += chunk.length;
            if (size > LARGEST_ANSWER_BYTES) fail(unexpected(this.url, "more data than any answer holds"));
          });
        },
        replied: (reply) => {
          release();
          resolve(reply);
        },
      };
      const sent = this.wire.send({ method, path, headers, body }, listener);
      const timer = setTimeout(() => fail(silent(this.url)), timeoutMs);
      signal?.addEventListener("abort", abort);
    });
  }

  private failure(reply: Reply): Error {
    const { status, location, contentType } = reply;
    const { data: problem } = problemSchema.safeParse(jsonIn(reply));
    if (status >= 400 && problem) return refused(problem);
    if (GATEWAY_FAILURES.includes(status)) return unreachable(this.url, `HTTP ${status} from a gateway`);
    if (status === 413) return unexpected(this.url, "HTTP 413: a gateway's limit on request size is below 9 MiB");
    if (location) return unexpected(this.url, `a redirect to ${location.split("?")[0]}`);
    const kind = contentType?.split(";")[0] ?? "no content type";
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
