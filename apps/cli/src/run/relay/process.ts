import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { constants as os } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Runner } from "./runner.ts";

const GRACE_MS = 2000;
const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;

/** As a shell reports it. */
export function statusOf(code: number | null, signal: NodeJS.Signals | null): number {
  return code ?? 128 + (signal ? os.signals[signal] : 0);
}

/** Both ends of a named pipe. Opening one end waits for the other, so a first reader that does not wait comes between. */
function openPipe(path: string): { reader: number; writer: number } {
  const first = openSync(path, O_RDONLY | O_NONBLOCK);
  const writer = openSync(path, O_WRONLY);
  const reader = openSync(path, O_RDONLY);
  closeSync(first);
  return { reader, writer };
}

/** A program's background children keep its pipes open, so its output ends with what they hold once it has exited. */
async function drain(from: Readable, to: Writable): Promise<void> {
  const pass = (chunk: Buffer): boolean => to.write(chunk);
  from.unpipe(to).on("data", pass).resume();
  await nextTurn();
  await nextTurn();
  from.off("data", pass).resume();
}

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch {
    // All of them have ended.
  }
}

/** Runs programs here. Their streams are real pipes, made in `folder`: `/dev/stderr` cannot be opened on Node's sockets. */
export function localRunner(folder: string): Runner {
  return async ({ argv: [program = "", ...args], cwd, env, input, merged, reportsFolder }, streams) => {
    if (streams.signal.aborted) return { code: statusOf(null, streams.signal.reason) };
    const own = mkdtempSync(join(folder, "command-"));
    try {
      execFileSync("mkfifo", ["0", "1", "2"], { cwd: own });
      const [stdin, stdout, stderr] = [openPipe(`${own}/0`), openPipe(`${own}/1`), openPipe(`${own}/2`)];
      const lastFolder = join(own, "folder");
      const child = spawn(program, args, {
        cwd,
        env: reportsFolder ? { ...env, SAYSO_LAST_FOLDER: lastFolder } : env,
        stdio: [input ? stdin.reader : "ignore", stdout.writer, merged ? stdout.writer : stderr.writer],
        detached: true,
      });
      for (const theirs of [stdin.reader, stdout.writer, stderr.writer]) closeSync(theirs);
      const feed = new Socket({ fd: stdin.writer, readable: false }).on("error", () => {});
      const output = new Socket({ fd: stdout.reader, writable: false }).unref();
      const errors = new Socket({ fd: stderr.reader, writable: false }).unref();
      if (input) streams.stdin.pipe(feed);
      output.pipe(streams.stdout, { end: false });
      errors.pipe(streams.stderr, { end: false });

      const stop = (): void => {
        signalGroup(child, streams.signal.reason);
        const kill = setTimeout(() => signalGroup(child, "SIGKILL"), GRACE_MS);
        child.once("exit", () => {
          clearTimeout(kill);
          signalGroup(child, "SIGTERM");
        });
      };
      streams.signal.addEventListener("abort", stop);
      const code = await once(child, "exit").then(
        ([status, signal]) => statusOf(status, signal),
        (error: NodeJS.ErrnoException) => {
          streams.stderr.write(`sayso: ${program} cannot be started in ${cwd} (${error.code}).\n`);
          return 127;
        },
      );
      streams.signal.removeEventListener("abort", stop);
      feed.destroy();
      await Promise.all([drain(output, streams.stdout), drain(errors, streams.stderr)]);
      return { code, cwd: readFileSync(lastFolder, { encoding: "utf8", flag: "a+" }).replace(/\n$/, "") || undefined };
    } finally {
      rmSync(own, { recursive: true, force: true });
    }
  };
}
