import { type ChildProcessByStdio, spawnSync } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import spawn from "cross-spawn";
import { LineReader, writeLine } from "../messages/lines.ts";
import {
  at,
  keyOf,
  LARGEST_SERVER_MESSAGE,
  type Message,
  partsOf,
  readServerMessage,
  requestKeyOf,
} from "../messages/message.ts";
import type { Upstream, UpstreamEvents } from "../upstream.ts";
import { endGroupWithThisProcess } from "./watchdog.ts";

/** Clients send SIGKILL two seconds after SIGTERM, and the server must be gone before we are. */
const KILL_AFTER_MS = 1000;
const WINDOWS = process.platform === "win32";

/** Everything that we were given, except what would let the server speak to Sayso as the agent. */
function childEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^SAYSO_/i.test(name)));
}

/** A server on stdio. It gets a process group of its own, since a signal to `npx` never reaches what `npx` started. */
export class Child implements Upstream {
  private readonly process: ChildProcessByStdio<Writable, Readable, null>;
  private readonly events: UpstreamEvents;
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly dismissWatchdog: (() => void) | undefined;
  private stopping = false;
  private over = false;

  constructor([program = "", ...args]: string[], events: UpstreamEvents) {
    this.events = events;
    this.process = spawn(program, args, {
      env: childEnvironment(),
      stdio: ["pipe", "pipe", "inherit"],
      detached: !WINDOWS,
      windowsHide: true,
    }) as ChildProcessByStdio<Writable, Readable, null>;
    if (!WINDOWS && this.process.pid) this.dismissWatchdog = endGroupWithThisProcess(this.process.pid);
    const lines = new LineReader(LARGEST_SERVER_MESSAGE, {
      line: (bytes) => this.receive(bytes),
      tooLong: (outline) => {
        const why = `The server's answer is larger than the limit of ${LARGEST_SERVER_MESSAGE / 2 ** 20} MiB.`;
        if (at(outline, "method") === undefined) events.lost(keyOf(at(outline, "id")), { why, mayHaveRun: true });
      },
    });
    this.process.stdin.on("error", () => this.stop(KILL_AFTER_MS));
    this.process.stdout.on("data", (chunk: Buffer) => lines.push(chunk));
    this.process.stdout.on("end", () => {
      lines.end();
      this.stop(KILL_AFTER_MS);
    });
    this.process.on("error", ({ code }: NodeJS.ErrnoException) => {
      const advice = code === "ENOENT" ? "It was not found: install it, or give its full path." : `(${code})`;
      this.end(`The server's command ${JSON.stringify(program)} cannot be started. ${advice}`, 127);
    });
    this.process.on("exit", () => this.stop(0));
    this.process.on("close", (code, signal) => {
      this.end(`The server ended with ${signal ?? `exit code ${code}`}.`, code ?? 1);
    });
  }

  send(message: Message): void {
    if (!this.stopping) {
      writeLine(this.process.stdin, message.bytes);
      return;
    }
    for (const part of partsOf(message)) {
      this.events.lost(requestKeyOf(part), { why: "The server has stopped.", mayHaveRun: false });
    }
  }

  setPaused(paused: boolean): void {
    if (paused && !this.stopping) this.process.stdout.pause();
    else this.process.stdout.resume();
  }

  stop(graceMs: number): void {
    if (this.over) return;
    this.stopping = true;
    // A slow client must not keep the server from finishing its last answer.
    this.setPaused(false);
    this.process.stdin.end();
    this.timers.push(
      setTimeout(() => this.signal("SIGTERM"), graceMs),
      setTimeout(() => this.signal("SIGKILL"), graceMs + KILL_AFTER_MS),
      // Something that has left the group may still hold the pipe.
      setTimeout(() => this.process.stdout.destroy(), graceMs + 2 * KILL_AFTER_MS),
    );
  }

  private receive(bytes: Buffer): void {
    const message = readServerMessage(bytes);
    if (message) this.events.message(message);
    else if (bytes.length > 0) writeLine(process.stderr, bytes);
  }

  private end(why: string, exitCode: number): void {
    if (this.over) return;
    this.over = true;
    this.stopping = true;
    for (const timer of this.timers) clearTimeout(timer);
    this.signal("SIGKILL");
    this.dismissWatchdog?.();
    this.events.ended(why, exitCode);
  }

  private signal(signal: NodeJS.Signals): void {
    const { pid, exitCode } = this.process;
    if (pid === undefined) return;
    try {
      if (!WINDOWS) process.kill(-pid, signal);
      else if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"], { windowsHide: true });
    } catch {
      // The whole group has ended already.
    }
  }
}
