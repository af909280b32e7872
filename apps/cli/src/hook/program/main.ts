// The program that a coding agent starts before every tool call. It only carries the event to a gate and the answer
// back, and loads as little as it can.
import { writeSync } from "node:fs";
import { join } from "node:path";
import { callTooLarge, LIMITS, SaysoError } from "@sayso/protocol";
import { isRunGate, residentSocket } from "../../gate/address.ts";
import type { HookRequest } from "../../gate/protocol.ts";
import { type HookExit, refusalForAnyClient, SILENCE } from "../exit.ts";
import { deadlineSeconds } from "../timing.ts";
import { askGate } from "./ask-gate.ts";
import { type HookOptions, readOptions } from "./options.ts";

/** POSIX never splits a write of this size to a pipe. */
const SINGLE_WRITE_BYTES = 512;

/** Bundles of their own (scripts/bundle.js), which a hook that finds its gate never reads. */
interface Rare {
  "hook/start": typeof import("../../gate/start.ts");
  gate: typeof import("../../gate/command.ts");
}
const bundle = (name: keyof Rare): string => join(__dirname, "commands", `${name}.cjs`);
const load = <Name extends keyof Rare>(name: Name): Rare[Name] => require(bundle(name));

function readStdin(): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    process.stdin
      .on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > LIMITS.hookEventBytes) process.stdin.destroy(callTooLarge());
        else chunks.push(chunk);
      })
      .on("end", () => resolve(Buffer.concat(chunks)))
      .on("error", reject);
  });
}

async function findAnswer({ timeout, keepPrompts, client, gate: given }: HookOptions): Promise<HookExit> {
  const event = (await readStdin()).toString("base64");
  const request: HookRequest = { event, timeout, keepPrompts, client, cwd: process.cwd(), env: process.env };
  // `sayso run` cannot give Cursor a hook of its own, so the installed one serves the run.
  const gate = given ?? (client === "cursor" ? process.env.SAYSO_RUN_GATE : undefined);
  if (gate) {
    const answer = await askGate(gate, request);
    if (answer) return answer;
    throw new SaysoError("gate_lost", "The gate of this run is not there. Start the agent again with `sayso run`.");
  }
  // Under `sayso run`, an installed hook would ask about each call a second time.
  if (isRunGate(process.env.SAYSO_RUN_GATE)) return SILENCE;
  const socket = residentSocket(process.env, bundle("gate"));
  let answer = socket && (await askGate(socket, request));
  if (socket && !answer && (await load("hook/start").startGate(__filename, socket, timeout)))
    answer = await askGate(socket, request);
  return answer || load("gate").answerAlone(request);
}

/** The client waits for the exit, and both an orderly one and a stream for stdout take time. */
function exitWith({ code, stdout, stderr }: HookExit): void {
  if (code === 0 && Buffer.byteLength(stdout) <= SINGLE_WRITE_BYTES) {
    try {
      writeSync(1, stdout);
      process.exit(0);
    } catch {
      process.exit(2);
    }
  }
  process.exitCode = 2;
  process.stderr.write(stderr);
  process.stdout.on("error", () => {}).write(stdout, (error) => process.exit(error ? 2 : code));
}

/** Ends the process. Of an answer, a failure and the deadline, only the first is heard. */
export async function runHook(args: string[]): Promise<never> {
  const exit = new Promise<HookExit>((resolve, reject) => {
    const options = readOptions(args);
    const late = (): void => reject(new SaysoError("service_silent", "No decision came before the hook's deadline."));
    setTimeout(late, deadlineSeconds(options.timeout) * 1000);
    process.once("uncaughtException", reject);
    findAnswer(options).then(resolve, reject);
  });
  exitWith(await exit.catch(refusalForAnyClient));
  return new Promise(() => {});
}
