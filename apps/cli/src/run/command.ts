import { randomUUID } from "node:crypto";
import { describeRun, Gate, readSettings } from "@sayso/client";
import { languageOf } from "@sayso/mandate";
import { SaysoError, visibleText } from "@sayso/protocol";
import { thisMachine } from "../clients/machine.ts";
import { DEFAULT_HOLD_SECONDS } from "../hook/timing.ts";
import { exitCodeFor, REFUSED, UNDECIDED, WAITING } from "../shared/exit-codes.ts";
import { runAgent } from "./agent-process.ts";
import { withoutKey } from "./environment.ts";
import { onStage, type Setting, type Stage } from "./launch.ts";
import { type RunOptions, readOptions } from "./options.ts";

export const usage = `Usage: sayso run [--no-sandbox] [--wait TIME] [--client NAME] [--no-task] -- AGENT [ARGUMENT…]

Starts a coding agent with Sayso in charge for that run, as in: sayso run -- claude -p "Fix the failing test"
Its shell commands run in a sandbox that the signed mandate describes. No settings are changed.

  --no-sandbox  Run commands bare. Rules for contained commands do not count, so more calls are held.
  --wait        How long a held call waits for a person: 0, 90s, 10m or 8h. Default: SAYSO_HOLD_MAX_S, or 5m.
  --client      Which agent this is, if its program's name does not say
  --no-task     Do not send the task's text to the service

The exit code is the agent's own, or 75 if it exited 0 while a request waits, 77 if the run was refused, and 69 if
Sayso could not start it.`;

const say = (text: string): void => console.error(`sayso: ${visibleText(text)}`);

/** From here on a signal ends the agent, and the project is tidied before this process ends. */
function stopOnSignals(): AbortController {
  const stopping = new AbortController();
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort(signal));
  // A terminal sends its Ctrl-C to the agent too, which may only mean "stop this command".
  process.on("SIGINT", () => process.stdin.isTTY || stopping.abort("SIGINT"));
  return stopping;
}

async function perform(
  options: RunOptions,
  setting: Setting,
  stage: Stage,
  stopping: AbortController,
): Promise<number> {
  const { adapter, args, sendsTask } = options;
  const { gate, machine, run: name } = setting;
  const report = {
    ...(await describeRun(machine)),
    client: adapter.id,
    task: sendsTask ? adapter.taskIn(args) : undefined,
  };
  let stopped = false;
  const run = gate.startRun(name, report, () => {
    stopped = true;
    stopping.abort("SIGTERM");
  });
  const status = await runAgent(stage.program, stage.args, { ...stage.env, SAYSO_RUN: run.id }, stopping.signal);
  stopped ||= (await run.standing().catch(() => undefined))?.stopped === true;
  const { waiting } = stage.asker;
  const code = stopped ? REFUSED : status === 0 && waiting.length > 0 ? WAITING : status;
  await run.end(code).catch(() => {});
  if (stopped) say("A person stopped this run. (run_stopped)");
  else for (const { url } of waiting) say(`A request is waiting: ${url}`);
  return code;
}

async function supervise(options: RunOptions): Promise<number> {
  const settings = readSettings();
  const gate = new Gate(settings);
  try {
    const mandate = await gate.mandate();
    if (options.sandboxed && (!mandate || languageOf(mandate) === 1)) {
      say(
        "This agent's mandate says nothing of a sandbox, so no file is hidden and every host is held. Update it in the editor.",
      );
    }
    const setting = {
      gate,
      mandate,
      machine: thisMachine({ env: withoutKey(process.env, settings.key) }),
      run: process.env.SAYSO_RUN || randomUUID(),
      holdSeconds: options.waitSeconds ?? settings.holdSeconds ?? DEFAULT_HOLD_SECONDS,
    };
    const stopping = stopOnSignals();
    return await onStage(options, setting, (stage) => perform(options, setting, stage, stopping));
  } finally {
    await gate.close();
  }
}

export async function run(args: string[]): Promise<number> {
  const options = readOptions(args);
  try {
    return await supervise(options);
  } catch (error) {
    const known = error instanceof SaysoError;
    console.error(`sayso: ${known ? `${error.message} (${error.code})` : (error as Error).stack}`);
    return known ? exitCodeFor(error.code) : UNDECIDED;
  }
}
