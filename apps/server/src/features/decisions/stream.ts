import type { Socket } from "node:net";
import type { WebSocket } from "@fastify/websocket";
import { SaysoError, type ServiceFrame } from "@sayso/protocol";
import type { Caller } from "../../core/access/agent-keys.ts";
import { exchange } from "../../core/decisions/exchange.ts";
import { recordOutcomes } from "../../core/decisions/outcomes.ts";
import { Presence } from "../../core/requests/waiters.ts";
import { toProblem } from "../../http/problems.ts";
import { keepAlive, sendFrame } from "../../http/sockets.ts";
import { meterFrames } from "../../http/uploads.ts";
import type { Service } from "../../service.ts";
import { type DecideFrame, type Frame, READ_FRAME } from "./messages.ts";
import { readFairly } from "./pacing.ts";

/** Carries many exchanges at once. A frame that fails is answered with a problem, and the socket stays open. */
export function serveStream(service: Service, caller: Caller, socket: WebSocket, connection: Socket): void {
  const asking = new Map<number, Presence>();
  /** For each frame that is still to be read, the ids that were cancelled after it came. */
  const unread = new Set<Set<number>>();
  const whileUnread = meterFrames(service, caller.id, socket, connection);

  function cancel(id: number): void {
    asking.get(id)?.leave();
    for (const cancelled of unread) cancelled.add(id);
  }

  async function answerTo(frame: DecideFrame, wasCancelled: boolean): Promise<ServiceFrame> {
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

  async function serve(frame: Frame, wasCancelled = false): Promise<void> {
    const { id } = frame;
    try {
      if (frame.type === "decide") return sendFrame(socket, await answerTo(frame, wasCancelled));
      if (frame.type === "cancel") return cancel(frame.id);
      if (frame.type === "unreadable") throw new SaysoError(frame.code, frame.message, { faults: frame.faults });
      await recordOutcomes(service, caller, frame);
      sendFrame(socket, { id, type: "recorded" });
    } catch (error) {
      refuse(id, error);
    }
  }

  async function serveOnceRead(reading: Promise<Frame>, bytes: number): Promise<void> {
    const cancelled = new Set<number>();
    unread.add(cancelled);
    const frame = await whileUnread(reading, bytes).finally(() => unread.delete(cancelled));
    void serve(frame, frame.id !== null && cancelled.has(frame.id));
  }

  function refuse(id: number | null, error: unknown): void {
    sendFrame(socket, { type: "problem", id, problem: toProblem(error, service.logger) });
  }

  async function receive(bytes: Buffer): Promise<void> {
    const frame = readFairly(service, caller.id, READ_FRAME, bytes);
    if (frame instanceof Promise) return serveOnceRead(frame, bytes.length);
    void serve(frame);
  }

  socket.on("message", (bytes: Buffer) => receive(bytes).catch((error) => refuse(null, error)));
  socket.on("close", () => {
    for (const presence of asking.values()) presence.leave();
  });
  keepAlive(socket);
}
