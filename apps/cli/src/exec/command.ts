import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import {
  boundCommands,
  boundLine,
  type CallInput,
  checkoutTop,
  describeRun,
  Gate,
  type HeldAs,
  homeOf,
  NOT_EXECUTED,
  type Permission,
  type Refusal,
  readSettings,
  refusalFor,
} from "@sayso/client";
import { quoteWords } from "@sayso/mandate/effects";
import { BUILTIN_SERVER, EXEC_TOOL, SaysoError, visibleText } from "@sayso/protocol";
import { findProgram } from "../clients/find-program.ts";
import { thisMachine } from "../clients/machine.ts";
import { DEFAULT_HOLD_SECONDS } from "../hook/timing.ts";
import { readWait } from "../run/options.ts";
import { statusOf } from "../run/relay/process.ts";
import { exitCodeFor } from "../shared/exit-codes.ts";
import { NOT_FOUND, onSignals, runProgram } from "./program.ts";

export const usage = `Usage: sayso exec [--attach FILE]… [--wait TIME] [--reason TEXT] -- COMMAND [ARGUMENT…]

Runs one command if the mandate allows it or a person approves it, as in: sayso exec --attach plan -- terraform apply plan

  --attach  The approval covers this file as it is now. The card shows it if it is text.
  --wait    How long a held command waits for a person: 0, 90s, 10m or 8h. Default: SAYSO_HOLD_MAX_S, or 5m.
  --reason  Why the command is needed, for the card

The exit code is the command's own if it ran, 75 if its request is still waiting, 77 if it was refused, and 69 if
Sayso could not decide. After 75, run the same command again once it is approved.`;

interface ExecOptions {
  argv: string[];
  attachments: string[] | undefined;
  waitSeconds: number | undefined;
  reason: string | undefined;
}

const say = (text: string): void => console.error(`sayso: ${text.split("\n").map(visibleText).join("\n")}`);

function readOptions(words: string[]): ExecOptions {
  const end = words.indexOf("--");
  const argv = end === -1 ? [] : words.slice(end + 1);
  if (!argv[0]) throw new SaysoError("usage", "Name the command after --, as in `sayso exec -- ./deploy.sh`.");
  const options = {
    attach: { type: "string", multiple: true },
    wait: { type: "string" },
    reason: { type: "string" },
  } as const;
  const { attach, wait, reason } = parseArgs({ args: words.slice(0, end), options }).values;
  return { argv, attachments: attach, waitSeconds: readWait(wait), reason };
}

async function callFor({ argv, attachments, reason }: ExecOptions, run: string): Promise<CallInput> {
  const cwd = process.cwd();
  const context = { cwd, project: (await checkoutTop({ cwd })) ?? cwd, home: homeOf(process.env) };
  const call = { server: BUILTIN_SERVER, tool: EXEC_TOOL, arguments: { command: quoteWords(argv) } };
  return { ...call, context, attachments, run, said: reason };
}

/** An approver edits the command as a shell line, so a shell runs an edit. */
async function commandsFor(permission: Permission, argv: string[]): Promise<string[][]> {
  if (!permission.edited) return boundCommands(permission, argv, { cwd: process.cwd() });
  const { command } = permission.arguments;
  if (typeof command !== "string") throw new SaysoError("invalid_call", "The approved edit has no command.");
  say(`The owner edited the command. Running: ${command}`);
  return [["bash", "-c", await boundLine(permission, command)]];
}

async function carryOut(gate: Gate, permission: Permission, argv: string[], stopping: AbortSignal): Promise<number> {
  let status: number | undefined;
  try {
    for (const command of await commandsFor(permission, argv)) status ||= await runProgram(command, stopping);
    return status ?? 0;
  } finally {
    gate.report(permission.nonce, status === undefined ? "not_forwarded" : status === 0 ? "ok" : "error");
  }
}

function refuse({ code, message, request }: Refusal): number {
  // A terminal takes whatever follows a link for part of it.
  const waiting = `${NOT_EXECUTED}waiting for the owner's approval.\nRun the same command again once it is approved at ${request?.url}`;
  say(code === "pending" ? waiting : message);
  return exitCodeFor(code);
}

async function askAndRun(
  gate: Gate,
  options: ExecOptions,
  run: string,
  holdSeconds: number,
  stopping: AbortSignal,
): Promise<number> {
  const leaving = new AbortController();
  const stopHearing = onSignals((signal) => leaving.abort(signal));
  const onHold = ({ url }: HeldAs): void => void (holdSeconds > 0 && say(`Waiting for approval: ${url}`));
  const ruling = await gate.ask(await callFor(options, run), { holdSeconds, signal: leaving.signal, onHold });
  stopHearing();
  if (ruling.run) return carryOut(gate, ruling, options.argv, stopping);
  return leaving.signal.aborted ? statusOf(null, leaving.signal.reason) : refuse(ruling);
}

async function execute(options: ExecOptions): Promise<number> {
  const settings = readSettings();
  const holdSeconds = options.waitSeconds ?? settings.holdSeconds ?? DEFAULT_HOLD_SECONDS;
  const gate = new Gate(settings, { transport: "poll" });
  const stopping = new AbortController();
  // Whoever names a run has more steps in it, so this one does not end it.
  const name = process.env.SAYSO_RUN || randomUUID();
  const report = process.env.SAYSO_RUN ? undefined : { ...(await describeRun({ cwd: process.cwd() })), client: "exec" };
  const run = report && gate.startRun(name, report, () => stopping.abort());
  const status = await askAndRun(gate, options, name, holdSeconds, stopping.signal).catch((error) =>
    refuse(refusalFor(error)),
  );
  await run?.end(status).catch(() => {});
  await gate.close();
  return status;
}

export async function run(args: string[]): Promise<number> {
  const options = readOptions(args);
  const [program = ""] = options.argv;
  // Nobody is asked about a command that cannot run.
  if (!findProgram(program, thisMachine())) {
    say(`${program} is not a program that can be run from here.`);
    return NOT_FOUND;
  }
  return execute(options).catch((error) => refuse(refusalFor(error)));
}
