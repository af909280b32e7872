import { parseArgs } from "node:util";
import { languageOf, tidyMandate } from "@sayso/mandate";
import { mandateText } from "@sayso/mandate/explain";
import { Learner, withLessons } from "@sayso/mandate/learn";
import { meetsSandbox } from "@sayso/mandate/tools";
import { type Call, SaysoError } from "@sayso/protocol";
import { thisMachine } from "../clients/machine.ts";
import { readMandateFile } from "../shared/mandate-file.ts";
import { describe, report } from "./report.ts";
import { Sources } from "./sources.ts";

export const usage = `Usage: sayso learn --base MANDATE.json [--sandbox] [FILE…] > LEARNED.json

Prints the base mandate with a few rules added for the routine work in past calls. It works offline.

  FILE       Calls as JSON Lines, as for \`sayso check\`; - is standard input. With no file, it reads
             what the installed coding agents did in the project in this folder.
             No rule is learned that would allow a line whose "expect" is hold or deny.
  --sandbox  Learn for an agent that is started with \`sayso run\`.

  sayso template pull-request-agent > base.json
  sayso learn --base base.json --sandbox > mandate.json

It never learns a grave call, such as a publish or a push to the default branch, nor inline code.
Exit code: 0 if the mandate and every line could be read; otherwise 1.`;

const CALLS_FOR_A_HABIT = 2;
const MOST_UNWANTED = 10_000;

export async function run(args: string[]): Promise<number> {
  const options = { base: { type: "string" }, sandbox: { type: "boolean" } } as const;
  const { values, positionals: files } = parseArgs({ args, options, allowPositionals: true });
  if (values.base === undefined) throw new SaysoError("usage", "Name the mandate to start from with --base.");
  const base = await readMandateFile(values.base);
  if (values.sandbox && languageOf(base) === 1) {
    throw new SaysoError("usage", '--sandbox needs a mandate with "language": 2. `sayso template` lists some.');
  }

  const learner = new Learner(base, { now: Date.now() });
  const sources = new Sources(files, thisMachine());
  const unwanted: Call[] = [];
  for await (const { call, time, isUnwanted } of sources.calls()) {
    if (values.sandbox && meetsSandbox(call)) call.context = { ...call.context, sandbox: true };
    if (!isUnwanted) learner.add(call, { outcome: "ran", time });
    else if (unwanted.push(call) > MOST_UNWANTED) {
      throw new SaysoError("usage", `At most ${MOST_UNWANTED} lines may expect hold or deny.`);
    }
  }
  const found = learner.lessons(CALLS_FOR_A_HABIT);
  for (const call of unwanted) found.keepOut(call);
  const lessons = found.list();
  process.stdout.write(
    mandateText(tidyMandate(withLessons(lessons.length > 0 ? learner.base : base, lessons.map(describe)))),
  );
  console.error(report({ base, learner, lessons, sources }));
  return sources.badLines > 0 ? 1 : 0;
}
