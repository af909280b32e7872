import type { WebSocket } from "@fastify/websocket";
import {
  type ClientFrame,
  clientFrameSchema,
  decodeUtf8,
  isJsonObject,
  parseJson,
  SaysoError,
  type ServiceFrame,
} from "@sayso/protocol";
import type { Caller } from "../agents/authenticate.ts";
import { readInput, toProblem } from "../http/problems.ts";
import { keepAlive, sendFrame } from "../http/sockets.ts";
import type { Service } from "../service.ts";
import { exchange } from "./exchange.ts";
import { recordOutcomes } from "./outcomes.ts";
import { Presence } from "./waiters.ts";

/** Carries many exchanges at once. A frame that fails is answered with a problem, and the socket stays open. */
export function serveStream(service: Service, caller: Caller, socket: WebSocket): void {
  const asking = new Map<number, Presence>();

  async function decide(frame: Extract<ClientFrame, { type: "decide" }>): Promise<ServiceFrame> {
    const { id } = frame;
    if (asking.has(id)) throw new SaysoError("invalid_input", `Frame id ${id} is still unanswered.`);
    const presence = new Presence();
    asking.set(id, presence);
    try {
      return { type: "answer", id, answer: await exchange(service, caller, frame, presence) };
    } finally {
      asking.delete(id);
    }
  }

  async function receive(bytes: Buffer): Promise<void> {
    let id: number | null = null;
    try {
      const value = parseJson(decodeUtf8(bytes));
      if (isJsonObject(value) && Number.isSafeInteger(value.id) && (value.id as number) >= 0) id = value.id as number;
      const frame = readInput(clientFrameSchema, value);
      if (frame.type === "decide") return sendFrame(socket, await decide(frame));
      if (frame.type === "cancel") return asking.get(frame.id)?.leave();
      await recordOutcomes(service, caller, frame);
      sendFrame(socket, { type: "recorded", id });
    } catch (error) {
      sendFrame(socket, { type: "problem", id, problem: toProblem(error, service.logger) });
    }
  }

  socket.on("message", receive);
  socket.on("close", () => {
    for (const presence of asking.values()) presence.leave();
  });
  keepAlive(socket);
}
