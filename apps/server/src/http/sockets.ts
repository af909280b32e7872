import type { WebSocket } from "@fastify/websocket";
import { canonicalJson, HEARTBEAT_SECONDS, LIMITS } from "@sayso/protocol";

const MOST_UNREAD_BYTES = 4 * LIMITS.messageBytes;

/** Drops a reader too slow to keep up. It can ask again, and a nonce always gives the same entry. */
export function sendFrame(socket: WebSocket, frame: object): void {
  if (socket.bufferedAmount > MOST_UNREAD_BYTES) socket.terminate();
  else if (socket.readyState === socket.OPEN) socket.send(canonicalJson(frame));
}

/** Keeps reverse proxies from cutting an idle socket, and ends one whose other side has gone without a word. */
export function keepAlive(socket: WebSocket, onBeat?: () => void): void {
  let answered = true;
  const timer = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
    sendFrame(socket, { type: "heartbeat" });
    onBeat?.();
  }, HEARTBEAT_SECONDS * 1000);
  socket.on("pong", () => {
    answered = true;
  });
  socket.on("close", () => clearInterval(timer));
}
