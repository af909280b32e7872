import { setTimeout as sleep } from "node:timers/promises";
import type { Guard } from "../gating/guard.ts";
import { Relay, type Route } from "../gating/relay.ts";
import { LineReader, writeLine } from "../messages/lines.ts";
import { LARGEST_CLIENT_MESSAGE, type Message } from "../messages/message.ts";
import { type Rejection, rejectTooLong, screen } from "../messages/screen.ts";
import type { Connect } from "../upstream.ts";
import { warn } from "../warn.ts";

const IDLE_GRACE_MS = 1500;
const BUSY_GRACE_MS = 5000;

/** Serves one client on stdin and stdout until either side ends. Resolves to the exit code. */
export function serveStdio(guard: Guard, connect: Connect, signalled: AbortSignal): Promise<number> {
  const { stdin, stdout } = process;
  const relay = new Relay(guard);
  let clientLeft = false;
  return new Promise((resolve) => {
    const route: Route = {
      toServer: (message) => upstream.send(message),
      toClient: ({ bytes }) => {
        if (stdout.writable && !writeLine(stdout, bytes)) upstream.setPaused(true);
      },
    };
    const upstream = connect({
      message: (message) => route.toClient(relay.fromServer(message)),
      lost: (key, loss) => relay.lose(key, loss),
      ended: (why, exitCode) => {
        const failed = !clientLeft || exitCode === 127;
        if (failed) warn(why);
        relay.loseAll(why);
        stdin.destroy();
        resolve(failed ? exitCode : 0);
      },
    });
    const take = (screened: Message | Rejection): void => {
      if ("bytes" in screened) {
        relay.fromClient(screened, route);
        return;
      }
      warn(screened.error.message);
      if (screened.toClient) route.toClient(screened.toClient);
      if (screened.toServer) route.toServer(screened.toServer);
    };
    const lines = new LineReader(LARGEST_CLIENT_MESSAGE, {
      line: (bytes) => isBlank(bytes) || take(screen(bytes)),
      tooLong: (outline) => take(rejectTooLong(outline)),
    });
    const stopNow = (): void => {
      clientLeft = true;
      relay.stopWaiting("all");
      upstream.stop(0);
    };
    // Requests that were piped in still get their answers, but nobody is left to wait for a person.
    const windDown = async (): Promise<void> => {
      clientLeft = true;
      lines.end();
      for (const until = performance.now() + BUSY_GRACE_MS; relay.deciding; await sleep(10)) {
        relay.stopWaiting(performance.now() < until ? "held" : "all");
      }
      upstream.stop(relay.idle ? IDLE_GRACE_MS : BUSY_GRACE_MS);
    };
    stdin.on("data", (chunk: Buffer) => lines.push(chunk));
    stdin.on("end", windDown).on("error", stopNow);
    stdout.on("drain", () => upstream.setPaused(false)).on("error", stopNow);
    signalled.addEventListener("abort", stopNow);
  });
}

function isBlank(bytes: Buffer): boolean {
  return bytes.every((byte) => byte === 0x20 || byte === 0x09 || byte === 0x0d);
}
