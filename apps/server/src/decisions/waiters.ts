import type { RequestRow } from "../requests/tables.ts";
import { perService, type Service } from "../service.ts";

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

const roomsOf = perService((service) => {
  const rooms = new Map<string, Room>();
  service.stopping.addEventListener("abort", () => {
    for (const room of rooms.values()) endWaits(room, "over");
  });
  return rooms;
});

function endWaits(room: Room | undefined, ending: Ending): void {
  for (const end of room?.waiters ?? []) end(ending);
}

/** Resolves when the request may have been decided, or when the time is up, the caller leaves or the service stops. */
export function waitFor(
  service: Service,
  request: RequestRow,
  milliseconds: number,
  presence: Presence,
): Promise<Ending> {
  if (milliseconds <= 0 || presence.hasLeft || service.stopping.aborted) return Promise.resolve("over");
  const rooms = roomsOf(service);
  const room = rooms.get(request.id) ?? { agentId: request.agentId, waiters: new Set() };
  if (!rooms.has(request.id)) service.events.changed("requests");
  rooms.set(request.id, room);
  clearTimeout(room.closing);
  const close = (): void => {
    rooms.delete(request.id);
    service.events.changed("requests");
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
export function wakeRequest(service: Service, requestId: string): void {
  service.writer.afterCommit(() => endWaits(roomsOf(service).get(requestId), "woken"));
}

/** From within a write job. `null` is all agents. */
export function wakeAgent(service: Service, agentId: string | null): void {
  service.writer.afterCommit(() => {
    for (const room of roomsOf(service).values())
      if (agentId === null || room.agentId === agentId) endWaits(room, "woken");
  });
}

export function isCallerWaiting(service: Service, requestId: string): boolean {
  return roomsOf(service).has(requestId);
}

export function countWaiters(service: Service): number {
  return [...roomsOf(service).values()].reduce((total, room) => total + room.waiters.size, 0);
}
