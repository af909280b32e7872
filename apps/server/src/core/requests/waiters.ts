import type { RequestRow } from "../../stores/requests.ts";
import { type Core, perService } from "../core.ts";

/** A caller between two polls is still waiting. */
const BETWEEN_POLLS_MS = 2000;

/** The caller's side of one exchange. Lighter than an AbortSignal, since every call has one. */
export class Presence {
  hasLeft = false;
  onLeave: (() => void) | undefined;

  leave(): void {
    this.hasLeft = true;
    this.onLeave?.();
  }
}

type Ending = "woken" | "over";

interface Room {
  agentId: string;
  waiters: Set<(ending: Ending) => void>;
  closing?: NodeJS.Timeout;
}

const roomsOf = perService((core) => {
  const rooms = new Map<string, Room>();
  core.stopping.addEventListener("abort", () => {
    for (const room of rooms.values()) endWaits(room, "over");
  });
  return rooms;
});

function endWaits(room: Room | undefined, ending: Ending): void {
  for (const end of room?.waiters ?? []) end(ending);
}

/** Resolves when the request may have been decided, or when the time is up, the caller leaves or the service stops. */
export function waitFor(core: Core, request: RequestRow, milliseconds: number, presence: Presence): Promise<Ending> {
  if (milliseconds <= 0 || presence.hasLeft || core.stopping.aborted) return Promise.resolve("over");
  const rooms = roomsOf(core);
  const room = rooms.get(request.id) ?? { agentId: request.agentId, waiters: new Set() };
  if (!rooms.has(request.id)) core.events.changed("requests");
  rooms.set(request.id, room);
  clearTimeout(room.closing);
  const close = (): void => {
    rooms.delete(request.id);
    core.events.changed("requests");
  };
  return new Promise((resolve) => {
    const end = (ending: Ending): void => {
      clearTimeout(timer);
      presence.onLeave = undefined;
      room.waiters.delete(end);
      if (room.waiters.size === 0 && presence.hasLeft) close();
      else if (room.waiters.size === 0) room.closing = setTimeout(close, BETWEEN_POLLS_MS).unref();
      resolve(ending);
    };
    const timer = setTimeout(end, milliseconds, "over");
    presence.onLeave = () => end("over");
    room.waiters.add(end);
  });
}

/** From within a write job. */
export function wakeRequest(core: Core, requestId: string): void {
  core.writer.afterCommit(() => endWaits(roomsOf(core).get(requestId), "woken"));
}

/** From within a write job. `null` is all agents. */
export function wakeAgent(core: Core, agentId: string | null): void {
  core.writer.afterCommit(() => {
    for (const room of roomsOf(core).values())
      if (agentId === null || room.agentId === agentId) endWaits(room, "woken");
  });
}

export function isCallerWaiting(core: Core, requestId: string): boolean {
  return roomsOf(core).has(requestId);
}

export function countWaiters(core: Core): number {
  return [...roomsOf(core).values()].reduce((total, room) => total + room.waiters.size, 0);
}
