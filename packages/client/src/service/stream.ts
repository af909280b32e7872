import type { Agent } from "node:http";
import {
  canonicalJson,
  type DecisionAnswer,
  decodeUtf8,
  HEARTBEAT_SECONDS,
  LIMITS,
  parseJson,
  type ServiceFrame,
  serviceFrameSchema,
} from "@sayso/protocol";
import WebSocket from "ws";
import { connectionsTo } from "../network/connections.ts";
import { refused, silent, unexpected, unreachable } from "./failures.ts";
import type { Patience } from "./http.ts";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 60_000;
const QUIET_MS = 2.5 * HEARTBEAT_SECONDS * 1000;

/** Many exchanges on one WebSocket. No call waits for it to open, and it never keeps a process alive. */
export class Stream {
  private readonly url: string;
  private readonly headers: Record<string, string>;
  private readonly agent: Agent;
  private readonly waiting = new Map<number, (outcome: DecisionAnswer | Error) => void>();
  private socket: WebSocket | undefined;
  private lastId = 0;
  private pauseMs = FIRST_PAUSE_MS;
  private nextTry = 0;

  constructor(url: string, headers: Record<string, string>) {
    this.url = url;
    this.headers = headers;
    this.agent = connectionsTo(new URL(url));
  }

  /** Whether it can carry an exchange now. If not, it starts connecting for the next one. */
  ready(): boolean {
    if (!this.socket && performance.now() >= this.nextTry) this.connect();
    return this.socket?.readyState === WebSocket.OPEN;
  }

  decide(query: object, { timeoutMs, signal }: Patience): Promise<DecisionAnswer> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      this.socket?.send(canonicalJson({ ...query, type: "decide", id }));
      const timer = setTimeout(() => this.drop(silent(this.url)), timeoutMs);
      const abort = (): void => {
        this.socket?.send(canonicalJson({ type: "cancel", id }));
        settle(signal?.reason);
      };
      const settle = (outcome: DecisionAnswer | Error): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
        this.waiting.delete(id);
        if ("decision" in outcome) resolve(outcome);
        else reject(outcome);
      };
      signal?.addEventListener("abort", abort);
      this.waiting.set(id, settle);
    });
  }

  close(): void {
    this.drop(unreachable(this.url, "the client closed"));
    this.nextTry = Number.POSITIVE_INFINITY;
    this.agent.destroy();
  }

  private connect(): void {
    const socket = new WebSocket(`${this.url.replace("http", "ws")}/v1/stream`, {
      headers: this.headers,
      agent: this.agent,
      perMessageDeflate: false,
      maxPayload: 2 * LIMITS.messageBytes,
      finishRequest: (request) => request.on("socket", (connection) => connection.unref()).end(),
    });
    this.socket = socket;
    const lost = (): void => {
      clearTimeout(quiet);
      if (this.socket === socket) this.drop(unreachable(this.url, "the connection was cut"));
    };
    const quiet = setTimeout(lost, QUIET_MS).unref();
    socket.on("error", lost).on("close", lost);
    socket.on("message", (data: Buffer) => {
      quiet.refresh();
      if (this.socket === socket) this.receive(data);
    });
  }

  private receive(data: Buffer): void {
    let frame: ServiceFrame | undefined;
    try {
      // A kind of frame that a newer service added is skipped.
      frame = serviceFrameSchema.safeParse(parseJson(decodeUtf8(data))).data;
    } catch {
      this.drop(unexpected(this.url, "a frame that is not JSON"));
    }
    if (frame?.type === "answer") {
      this.pauseMs = FIRST_PAUSE_MS;
      this.waiting.get(frame.id)?.(frame.answer);
    } else if (frame?.type === "problem") {
      // Nobody can tell whose frame it was. Asked again over HTTP, each gets an answer of its own.
      if (frame.id === null) this.drop(unreachable(this.url, "the stream refused a frame"));
      else this.waiting.get(frame.id)?.(refused(frame.problem));
    }
  }

  private drop(error: Error): void {
    const { socket } = this;
    this.socket = undefined;
    socket?.terminate();
    this.nextTry = performance.now() + this.pauseMs;
    this.pauseMs = Math.min(2 * this.pauseMs, LONGEST_PAUSE_MS);
    for (const settle of this.waiting.values()) settle(error);
  }
}
