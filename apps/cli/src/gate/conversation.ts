import type { Writable } from "node:stream";
import {
  canonicalJson,
  conform,
  decodeUtf8,
  isJsonObject,
  LIMITS,
  parseJson,
  requireVersion1,
  SaysoError,
} from "@sayso/protocol";
import type { Waiter } from "../hook/handle.ts";
import { LineReader } from "../proxy/messages/lines.ts";
import {
  type FinalReply,
  LONGEST_LINE_BYTES,
  type Reply,
  type Request,
  type RequestId,
  requestIdSchema,
  requestSchema,
} from "./protocol.ts";

export type Answerer = (request: Request, waiter: Required<Waiter>) => Promise<FinalReply>;

interface OpenRequest {
  cancelling: AbortController;
  answered?: Promise<void>;
  held?: boolean;
  onPong?(): void;
}

export function errorReply(error: unknown): FinalReply {
  return error instanceof SaysoError
    ? { type: "error", code: error.code, message: error.message }
    : {
        type: "error",
        code: "internal_error",
        message: `The gate failed unexpectedly with ${(error as Error)?.name}.`,
      };
}

export function replyLine(id: RequestId | null, reply: Reply): string {
  return `${canonicalJson({ v: 1, id, ...reply })}\n`;
}

function idIn(message: unknown): RequestId | null {
  return (isJsonObject(message) ? requestIdSchema.safeParse(message.id).data : undefined) ?? null;
}

/** One caller's requests, over a socket or standard input. They are answered in whatever order they finish. */
export class Conversation {
  private readonly output: Writable;
  private readonly answer: Answerer;
  private readonly open = new Map<RequestId, OpenRequest>();
  private readonly lines = new LineReader(LONGEST_LINE_BYTES, {
    line: (bytes) => this.receive(bytes),
    tooLong: (outline) => this.send(idIn(outline), errorReply(new SaysoError("too_large", "The line is too long."))),
  });
  private inputEnded = false;

  constructor(output: Writable, answer: Answerer) {
    this.output = output;
    this.answer = answer;
  }

  get isIdle(): boolean {
    return this.open.size === 0;
  }

  push(chunk: Buffer): void {
    this.lines.push(chunk);
  }

  /** No more requests will come. The open ones are answered, but none waits for a person: its caller may be dead. */
  async finish(): Promise<void> {
    this.lines.end();
    this.inputEnded = true;
    for (const { held, cancelling } of this.open.values()) if (held) cancelling.abort();
    await Promise.all([...this.open.values()].map(({ answered }) => answered));
  }

  /** The caller has gone. */
  async abandon(): Promise<void> {
    for (const { cancelling } of this.open.values()) cancelling.abort();
    await Promise.all([...this.open.values()].map(({ answered }) => answered));
  }

  private receive(bytes: Buffer): void {
    let id: RequestId | null = null;
    try {
      const text = decodeUtf8(bytes);
      if (!text.trim()) return;
      const message = parseJson(text);
      id = idIn(message);
      requireVersion1(message, "The request");
      const request = conform(requestSchema, message, "invalid_input", "The request");
      if (request.type === "cancel") this.open.get(request.id)?.cancelling.abort();
      else if (request.type === "pong") this.open.get(request.id)?.onPong?.();
      else this.begin(request);
    } catch (error) {
      // With the id of an open request, this would pass for that request's answer.
      this.send(id !== null && this.open.has(id) ? null : id, errorReply(error));
    }
  }

  private begin(request: Request): void {
    const { id } = request;
    if (this.open.has(id)) throw new SaysoError("invalid_input", "An open request already has this id.");
    if (this.open.size >= LIMITS.callsInFlight) {
      throw new SaysoError("rate_limited", `At most ${LIMITS.callsInFlight} requests can be open at once.`);
    }
    const open: OpenRequest = { cancelling: new AbortController() };
    this.open.set(id, open);
    open.answered = this.answer(request, {
      signal: open.cancelling.signal,
      onHold: (heldAs) => {
        open.held = true;
        this.send(id, { type: "held", request: heldAs });
        if (this.inputEnded) open.cancelling.abort();
      },
      callerIsAwake: () =>
        new Promise((resolve) => {
          open.onPong = resolve;
          this.send(id, { type: "ping" });
        }),
    })
      .catch(errorReply)
      .then((reply) => {
        this.open.delete(id);
        this.send(id, reply);
      });
  }

  private send(id: RequestId | null, reply: Reply): void {
    if (this.output.writable) this.output.write(replyLine(id, reply));
  }
}
