// Bounds the bytes that have been announced or received and not yet read, however slowly they come.
import type { Socket } from "node:net";
import { type Readable, Transform } from "node:stream";
import type { WebSocket } from "@fastify/websocket";
import { LIMITS } from "@sayso/protocol";
import type { FastifyReply, FastifyRequest } from "fastify";
import { type Core, perService } from "../core/core.ts";
import { Quota, type Share } from "../core/scheduling/quota.ts";
import type { App } from "./app-type.ts";
import { nothingHere } from "./problems.ts";

/** A socket with more than this waiting to be read is not listened to until that has been. */
const MOST_UNREAD = { frames: 64, bytes: LIMITS.messageBytes };
/** What a ping or pong from a client takes besides its payload. */
const CONTROL_FRAME_BYTES = 6;

const uploads = perService(
  () =>
    new Quota("unfinished uploads", {
      count: LIMITS.callsInFlight + LIMITS.openRequestsPerAgent,
      bytes: LIMITS.bytesInFlight,
      totalBytes: LIMITS.totalBytesInFlight,
    }),
);

declare module "fastify" {
  interface FastifyRequest {
    upload: Share | undefined;
  }
}

function senderOf(request: FastifyRequest): string {
  return request.agent?.id ?? request.actor?.id ?? request.ip;
}

/** Runs after the route's access rule, and refuses a body before any of it is read. */
export function useUploadQuota(app: App, core: Core): void {
  app.decorateRequest("upload");
  app.addHook("preParsing", (request, reply, payload, done) => {
    if (request.is404) return done(nothingHere());
    const isChunked = request.headers["transfer-encoding"] !== undefined;
    const length = Number(request.headers["content-length"] ?? 0);
    // Fastify itself refuses a body that is announced as too large for its route.
    if (!isChunked && (length === 0 || length > LIMITS.messageBytes)) return done();
    let share: Share;
    try {
      share = uploads(core).take(senderOf(request), length);
    } catch (error) {
      return done(error as Error);
    }
    request.upload = share;
    if (reply.raw.destroyed) share.release();
    reply.raw.on("close", share.release);
    done(null, isChunked ? counted(payload, share) : payload);
  });
}

/** For a route that reads its own body. The bytes count until then, even if their sender hangs up, and no longer. */
export async function whileReadingBody<Body>(reply: FastifyReply, read: () => Body | Promise<Body>): Promise<Body> {
  const share = reply.request.upload;
  if (share) reply.raw.off("close", share.release);
  try {
    return await read();
  } finally {
    share?.release();
  }
}

function counted(payload: Readable, share: Share): Readable {
  let bytes = 0;
  const counter = new Transform({
    transform(chunk: Buffer, _encoding, next) {
      bytes += chunk.length;
      try {
        share.resize(bytes);
      } catch (error) {
        return next(error as Error);
      }
      next(null, chunk);
    },
  });
  // Fastify reports an error while it reads. It may also never read, or stop early.
  counter.on("error", () => {});
  return payload.on("error", (error) => counter.destroy(error)).pipe(counter);
}

/**
 * The same bound for a WebSocket, which is dropped if it passes it. Gives a function through which each frame that
 * cannot be read at once must wait.
 */
export function meterFrames(
  core: Core,
  agentId: string,
  socket: WebSocket,
  connection: Socket,
): <Frame>(reading: Promise<Frame>, bytes: number) => Promise<Frame> {
  const unread = { frames: 0, bytes: 0 };
  let arriving = 0;
  let share: Share | undefined;

  function settle(): void {
    const bytes = unread.bytes + (connection.destroyed ? 0 : Math.max(arriving, 0));
    try {
      if (bytes > 0) share ??= uploads(core).take(agentId, 0);
      share?.resize(bytes);
    } catch {
      socket.terminate();
    }
    if (bytes === 0) share?.release();
    if (bytes === 0) share = undefined;
    if (unread.frames > MOST_UNREAD.frames || unread.bytes > MOST_UNREAD.bytes) socket.pause();
    else if (socket.isPaused) socket.resume();
  }

  // ws handles each chunk between these two listeners.
  connection
    .prependListener("data", (chunk: Buffer) => (arriving += chunk.length))
    .on("data", settle)
    .on("close", settle);
  socket.on("message", () => (arriving = 0));
  for (const control of ["ping", "pong"])
    socket.on(control, (data: Buffer) => (arriving -= data.length + CONTROL_FRAME_BYTES));

  return (reading, bytes) => {
    unread.frames++;
    unread.bytes += bytes;
    return reading.finally(() => {
      unread.frames--;
      unread.bytes -= bytes;
      settle();
    });
  };
}
