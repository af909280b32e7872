import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Gate, readSettings } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import { thisMachine } from "../clients/machine.ts";
import { withoutKey } from "../run/environment.ts";
import { endWithFailure } from "../run/failure.ts";
import { readWait } from "../run/options.ts";
import { readRepository } from "../run/repository.ts";
import { resumePush } from "./resume-push.ts";

export const usage = `Usage: sayso resume [--wait TIME] FOLDER

Finishes the pushes that \`sayso run --keep FOLDER\` left waiting, with no agent and no model. Run it in any checkout of
the same repository. Each push sends the commits that were approved, and is then removed from FOLDER.

  --wait  How long to wait for a person who has not answered yet: 90s, 10m or 8h. Default: 0.

The exit code is 0 if nothing is left, 75 if a push still waits, 77 if one was refused, 69 if Sayso could not decide,
and git's own if git failed.`;

function keptFiles(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (/^req_\w+\.json$/.test(name) ? join(folder, name) : []));
  } catch (error) {
    throw new SaysoError("invalid_input", `${folder} cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}

async function resume(folder: string, holdSeconds: number): Promise<number> {
  const files = keptFiles(folder);
  if (files.length === 0) {
    console.error(`sayso: No push waits in ${folder}.`);
    return 0;
  }
  const settings = readSettings();
  const machine = thisMachine({ env: withoutKey(process.env, settings.key) });
  const repository = readRepository(machine.cwd, machine.env);
  if (!repository) throw new SaysoError("invalid_input", "Run this in a checkout of the repository.");
  const gate = new Gate(settings);
  try {
    let code = 0;
    for (const file of files) {
      const next = await resumePush(file, { gate, machine, repository, holdSeconds });
      code ||= next;
    }
    return code;
  } finally {
    await gate.close();
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: { wait: { type: "string" } }, allowPositionals: true });
  const [folder, more] = positionals;
  if (!folder || more) throw new SaysoError("usage", "Name the folder that `sayso run --keep` wrote.");
  return resume(resolve(folder), readWait(values.wait) ?? 0).catch(endWithFailure);
}
