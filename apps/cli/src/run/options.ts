import { parseArgs } from "node:util";
import { SaysoError } from "@sayso/protocol";
import { programName } from "../clients/find-program.ts";
import { listOf } from "../shared/words.ts";
import type { RunAdapter } from "./agents/agent.ts";
import { RUN_ADAPTERS } from "./agents/all.ts";

export interface RunOptions {
  adapter: RunAdapter;
  program: string;
  args: string[];
  sandboxed: boolean;
  sendsTask: boolean;
  /** The folder for the summary, and for the commits of pushes that wait. */
  keep: string | undefined;
  waitSeconds: number | undefined;
}

const UNIT_SECONDS: Record<string, number> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };

export function readWait(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)([smhd]?)$/.exec(text) ?? [];
  if (amount) return Number(amount) * (UNIT_SECONDS[unit] as number);
  throw new SaysoError("usage", "--wait takes a time such as 0, 90s, 10m or 8h.");
}

export function readOptions(words: string[]): RunOptions {
  const end = words.indexOf("--");
  const [program, ...args] = end === -1 ? [] : words.slice(end + 1);
  if (!program) throw new SaysoError("usage", "Name the agent after --, as in `sayso run -- claude`.");
  const { values } = parseArgs({
    args: words.slice(0, end),
    options: {
      client: { type: "string" },
      keep: { type: "string" },
      wait: { type: "string" },
      "no-sandbox": { type: "boolean" },
      "no-task": { type: "boolean" },
    },
  });
  const adapter = RUN_ADAPTERS.find(({ id, programs }) =>
    values.client === undefined ? programs.includes(programName(program)) : id === values.client,
  );
  if (!adapter) {
    const known = listOf(RUN_ADAPTERS.map(({ id }) => id));
    const unknown = JSON.stringify(values.client ?? program);
    throw new SaysoError("usage", `Sayso does not know the agent ${unknown}. --client takes ${known}.`);
  }
  return {
    adapter,
    program,
    args,
    sandboxed: !values["no-sandbox"],
    keep: values.keep,
    sendsTask: !values["no-task"],
    waitSeconds: readWait(values.wait),
  };
}
