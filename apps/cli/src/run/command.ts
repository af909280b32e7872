import { randomUUID } from "node:crypto";
import { describeRun, Gate, readSettings } from "@sayso/client";
import { languageOf } from "@sayso/mandate";
import { visibleText } from "@sayso/protocol";
import { thisMachine } from "../clients/machine.ts";
import { DEFAULT_HOLD_SECONDS } from "../hook/timing.ts";
import { REFUSED, WAITING } from "../shared/exit-codes.ts";
import { runAgent } from "./agent-process.ts";
import { withoutKey, withoutWritablePaths } from "./environment.ts";
import { endWithFailure } from "./failure.ts";
import { type Ended, keep, makeKeepFolder } from "./keep/keep.ts";
import { onStage, type Setting, type Stage } from "./launch.ts";
import { type RunOptions, readOptions } from "./options.ts";
import { readRepository } from "./repository.ts";

export const usage = `Usage: sayso run [--no-sandbox] [--wait TIME] [--keep FOLDER] [--client NAME] [--no-task] -- AGENT [ARGUMENT…]

Starts a coding agent with Sayso in charge for that run, as in: sayso run -- claude -p "Fix the failing test"
Its shell commands run in a sandbox that the signed mandate describes. No settings are changed.

  --no-sandbox  Run commands bare. Rules for contained commands do not count, so more calls are held.
  --wait        How long a held call waits for a person: 0, 90s, 10m or 8h. Default: SAYSO_HOLD_MAX_S, or 5m.
  --keep        Save a summary there, and the commits of a push that is left waiting, for \`sayso resume\`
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

async function perform(options: RunOptions, setting: Setting, stage: Stage, stopping: AbortController): Promise<Ended> {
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
  const standing = await run.standing().catch(() => undefined);
  stopped ||= standing?.stopped === true;
  const waiting = stage.asker.waiting(standing);
  const code = stopped ? REFUSED : status === 0 && waiting.length > 0 ? WAITING : status;
  await run.end(code).catch(() => undefined);
  if (stopped) say("A person stopped this run. (run_stopped)");
  else for (const { request } of waiting) say(`A request is waiting: ${request.url}`);
  return { code, waiting, url: standing?.url };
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
    const machine = thisMachine({ env: withoutKey(process.env, settings.key) });
    const outer = withoutWritablePaths(machine.env, [machine.cwd]);
    const setting = {
      gate,
      mandate,
      machine,
      repository: readRepository(machine.cwd, outer),
      keepFolder: options.keep && makeKeepFolder(options.keep),
      isKeySaved: !process.env.SAYSO_KEY?.trim(),
      run: process.env.SAYSO_RUN || randomUUID(),
      holdSeconds: options.waitSeconds ?? settings.holdSeconds ?? DEFAULT_HOLD_SECONDS,
    };
    const stopping = stopOnSignals();
    const ended = await onStage(options, setting, (stage) => perform(options, setting, stage, stopping));
    if (setting.keepFolder) keep(setting.keepFolder, ended, setting.repository, outer);
    return ended.code;
  } finally {
    await gate.close();
  }
}

export function run(args: string[]): Promise<number> {
  return supervise(readOptions(args)).catch(endWithFailure);
}
