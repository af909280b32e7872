// One program's run over one connection: `runOver` is the caller's end, and `serveOver` the other.
import { once } from "node:events";
import { type Duplex, Readable } from "node:stream";
import { framesOf, frameWriter, send } from "./frames.ts";
import type { Ending, Runner, Start, Streams } from "./runner.ts";

/** `EX_UNAVAILABLE`: the other end was lost. */
export const LOST = 69;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"];

/** The other end may be in the sandbox, so what it says is checked. */
function endingIn(body: Buffer): Ending {
  const { code, cwd } = JSON.parse(body.toString());
  return { code: Number(code) & 0xff, cwd: typeof cwd === "string" ? cwd : undefined };
}

export async function runOver(wire: Duplex, start: Start, streams: Streams): Promise<Ending> {
  const { signal } = streams;
  const passSignal = (): void => send(wire, "signal", String(signal.reason));
  send(wire, "start", JSON.stringify(start));
  if (signal.aborted) passSignal();
  signal.addEventListener("abort", passSignal);
  try {
    for await (const { kind, body } of framesOf(wire)) {
      if (kind === "ending") return endingIn(body);
      if (kind === "wantInput")
        streams.stdin.pipe(frameWriter(wire, "stdin")).on("finish", () => send(wire, "stdinEnd"));
      if ((kind === "stdout" || kind === "stderr") && !streams[kind].write(body)) await once(streams[kind], "drain");
    }
    streams.stderr.write("sayso: The sandbox ended before this command did. Run it again. (sandbox_lost)\n");
    return { code: LOST };
  } finally {
    signal.removeEventListener("abort", passSignal);
    wire.destroy();
  }
}

/** A caller that leaves takes its program with it. `run` must check what it is asked to start. */
export async function serveOver(wire: Duplex, run: Runner): Promise<void> {
  const stopping = new AbortController();
  let wantsMore: (() => void) | undefined;
  // Input is asked for on first use, since a stand-in that stays inside must find its own unread.
  let asked = false;
  const stdin = new Readable({
    read() {
      if (!asked) send(wire, "wantInput");
      asked = true;
      wantsMore?.();
    },
  });
  const [stdout, stderr] = [frameWriter(wire, "stdout"), frameWriter(wire, "stderr")];
  const finish = async (start: Buffer): Promise<void> => {
    let ending: Ending = { code: LOST };
    try {
      ending = await run(JSON.parse(start.toString()), { stdin, stdout, stderr, signal: stopping.signal });
    } catch (error) {
      stderr.write(`sayso: ${(error as Error).message}\n`);
    }
    await Promise.all([stdout, stderr].map((stream) => new Promise((written) => stream.write("", written))));
    send(wire, "ending", JSON.stringify(ending));
    wire.end();
  };

  let finished: Promise<void> | undefined;
  wire.once("close", () => {
    stopping.abort("SIGTERM");
    wantsMore?.();
  });
  for await (const { kind, body } of framesOf(wire)) {
    if (kind === "start") finished ??= finish(body);
    if (kind === "signal") stopping.abort(SIGNALS.find((name) => name === body.toString()) ?? "SIGTERM");
    if (kind === "stdinEnd") stdin.push(null);
    if (kind === "stdin" && !stdin.push(body) && !wire.destroyed) {
      await new Promise<void>((resolve) => (wantsMore = resolve));
    }
  }
  stopping.abort("SIGTERM");
  await finished;
}
