import { PassThrough, Readable, type Writable } from "node:stream";
import type { Environment } from "@sayso/client";

export interface Start {
  argv: string[];
  cwd: string;
  env: Environment;
  /** Whether there is input. Without it, the program reads `/dev/null`. */
  input?: boolean;
  /** Errors go to the output, in the order in which they were written. */
  merged?: boolean;
  /** The program writes its last working folder to the file named in `$SAYSO_LAST_FOLDER`. */
  reportsFolder?: boolean;
}

export interface Streams {
  stdin: Readable;
  stdout: Writable;
  stderr: Writable;
  /** Its reason is the name of the signal to pass on. */
  signal: AbortSignal;
}

export interface Ending {
  code: number;
  cwd?: string;
}

/** Runs a program, here or on the other side of the sandbox's wall. */
export type Runner = (start: Start, streams: Streams) => Promise<Ending>;

/** The code by which a stand-in learns that its command is to run in the sandbox after all. */
export const STAYS_INSIDE = 253;
/** Where stand-ins find the keeper, on the sandbox's own loopback. */
export const KEEPER_PORT = 3129;
/** Tells a stand-in which of the agent's commands it is part of. */
export const COMMAND_VARIABLE = "SAYSO_COMMAND";

const LONGEST_CAPTURE_BYTES = 64 * 2 ** 20;

export interface Captured {
  code: number;
  stdout: string;
  stderr: string;
}

/** For short programs whose output Sayso reads itself. */
export async function capture(run: Runner, start: Start, input?: string): Promise<Captured> {
  const tooLong = new AbortController();
  const collector = (): [Writable, Buffer[]] => {
    const chunks: Buffer[] = [];
    let size = 0;
    const stream = new PassThrough().on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LONGEST_CAPTURE_BYTES) tooLong.abort("SIGKILL");
      else chunks.push(chunk);
    });
    return [stream, chunks];
  };
  const [[stdout, printed], [stderr, errors]] = [collector(), collector()];
  const stdin = Readable.from([Buffer.from(input ?? "")]);
  const { code } = await run(
    { ...start, input: input !== undefined },
    { stdin, stdout, stderr, signal: tooLong.signal },
  );
  return {
    code: tooLong.signal.aborted ? 1 : code,
    stdout: Buffer.concat(printed).toString(),
    stderr: Buffer.concat(errors).toString(),
  };
}
