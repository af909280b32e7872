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
import type { Caller } from "../../core/access/agent-keys.ts";
import { exchange } from "../../core/decisions/exchange.ts";
import { recordOutcomes } from "../../core/decisions/outcomes.ts";
import { turnFor } from "../../core/decisions/pacing.ts";
import { Presence } from "../../core/requests/waiters.ts";
import { readInput, toProblem } from "../../http/problems.ts";
import { keepAlive, sendFrame } from "../../http/sockets.ts";
import type { Service } from "../../service.ts";

/** Carries many exchanges at once. A frame that fails is answered with a problem, and the socket stays open. */
export function serveStream(service: Service, caller: Caller, socket: WebSocket): void {
  const asking = new Map<number, Presence>();
  /** For each large frame that waits its turn, the ids that were cancelled after it came. */
  const queued = new Set<Set<number>>();

  function cancel(id: number): void {
    asking.get(id)?.leave();
    for (const cancelled of queued) cancelled.add(id);
  }

  async function cancelledDuring(turn: Promise<void>): Promise<Set<number>> {
    const cancelled = new Set<number>();
    queued.add(cancelled);
    await turn;
    queued.delete(cancelled);
    return cancelled;
  }

  async function decide(frame: Extract<ClientFrame, { type: "decide" }>, wasCancelled = false): Promise<ServiceFrame> {
    const { id } = frame;
    if (asking.has(id)) throw new SaysoError("invalid_input", `Frame id ${id} is still unanswered.`);
    const presence = new Presence();
    if (wasCancelled || socket.readyState !== socket.OPEN) presence.leave();
    asking.set(id, presence);
    try {
      return { answer: await exchange(service, caller, frame, presence), id, type: "answer" };
    } finally {
      asking.delete(id);
    }
  }

  async function receive(bytes: Buffer): Promise<void> {
    let id: number | null = null;
    try {
      const turn = turnFor(service, caller.id, bytes.length);
      const cancelled = turn && (await cancelledDuring(turn));
      const value = parseJson(decodeUtf8(bytes));
      if (isJsonObject(value) && Number.isSafeInteger(value.id) && (value.id as number) >= 0) id = value.id as number;
      const frame = readInput(clientFrameSchema, value);
      if (frame.type === "decide") return sendFrame(socket, await decide(frame, cancelled?.has(frame.id)));
      if (frame.type === "cancel") return cancel(frame.id);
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
