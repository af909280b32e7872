import { once } from "node:events";
import { canonicalJson, type DecisionQuery, newNonce, parseJson, type ServiceFrame } from "@sayso/protocol";
import { WebSocket } from "ws";
import type { TestAgent } from "./agent.ts";

/** An agent's WebSocket, frame by frame, with no checks. */
export class TestStream {
  readonly socket: WebSocket;
  private readonly expected = new Map<number | null, (frame: ServiceFrame) => void>();
  private lastId = 0;

  private constructor(socket: WebSocket) {
    this.socket = socket;
    socket.on("error", () => {});
    socket.on("message", (bytes) => {
      const frame = parseJson(String(bytes)) as ServiceFrame;
      if (frame.type === "heartbeat") return;
      this.expected.get(frame.id)?.(frame);
      this.expected.delete(frame.id);
    });
  }

  static async open({ url, key }: TestAgent): Promise<TestStream> {
    const socket = new WebSocket(`${url.replace("http", "ws")}/v1/stream`, {
      headers: { authorization: `Bearer ${key}` },
    });
    await once(socket, "open");
    return new TestStream(socket);
  }

  /** Sends text as it is, and gives the next frame with this id. */
  exchange(text: string | Uint8Array, id: number | null): Promise<ServiceFrame> {
    this.socket.send(text);
    return new Promise((resolve) => this.expected.set(id, resolve));
  }

  decide(call: unknown, query: Partial<DecisionQuery> = {}, id: number = ++this.lastId): Promise<ServiceFrame> {
    return this.exchange(canonicalJson({ type: "decide", id, call, nonce: newNonce(), ...query }), id);
  }

  cancel(id: number): void {
    this.socket.send(canonicalJson({ type: "cancel", id }));
  }

  close(): void {
    this.socket.terminate();
  }
}
