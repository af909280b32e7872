import { writeSync } from "node:fs";
import { refusalFor } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import { denial, formatAnswer } from "./answers.ts";
import { parseEvent, readStdin } from "./event.ts";
import { judge, reportOutcome } from "./judge.ts";
import { type HookOptions, readOptions } from "./options.ts";
import { deadlineSeconds } from "./timing.ts";

/** Claude Code lets the tool run on any other exit code. */
const BLOCK = 2;
/** POSIX never splits a write of this size to a pipe. */
const SINGLE_WRITE_BYTES = 512;

function block(error: unknown): void {
  const text = refusalFor(error).message;
  process.exitCode = BLOCK;
  process.stderr.write(`${text}\n`);
  process.stdout.write(formatAnswer(denial(text)), () => process.exit(BLOCK));
}

/** Claude Code waits for the exit, and both an orderly one and a stream for stdout take time. */
function answerAndExit(text: string): void {
  if (Buffer.byteLength(text) > SINGLE_WRITE_BYTES) {
    process.stdout.write(text, (error) => process.exit(error ? BLOCK : 0));
    return;
  }
  writeSync(1, text);
  process.exit(0);
}

async function handleEvent(options: HookOptions): Promise<void> {
  const event = parseEvent(await readStdin());
  if (event.name === "PreToolUse") {
    const answer = await judge(event, options);
    if (answer) answerAndExit(formatAnswer(answer));
  } else if (event.name === "PostToolUse" || event.name === "PostToolUseFailure") {
    // The tool has run, so there is nothing left to block.
    await reportOutcome(event).catch(() => {});
  } else {
    throw new SaysoError("invalid_call", "The hook handles PreToolUse, PostToolUse and PostToolUseFailure only.");
  }
}

export async function handle(args: string[]): Promise<number> {
  const options = readOptions(args);
  process.once("uncaughtException", block);
  const deadline = setTimeout(
    () => block(new SaysoError("service_silent", "No decision came before the hook's deadline.")),
    deadlineSeconds(options.timeout) * 1000,
  );
  try {
    await handleEvent(options);
    return 0;
  } catch (error) {
    block(error);
    return BLOCK;
  } finally {
    clearTimeout(deadline);
  }
}
