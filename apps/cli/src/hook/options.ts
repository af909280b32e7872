import { SaysoError } from "@sayso/protocol";
import { readTimeout } from "./timing.ts";

export interface HookOptions {
  timeout: number;
  keepPrompts: boolean;
}

/** Not `parseArgs`, which takes a millisecond to load. */
export function readOptions(args: string[]): HookOptions {
  const line = args.map((arg) => ` ${arg}`).join("");
  if (!/^(?: --keep-prompts| --timeout[ =]\S+)*$/.test(line)) {
    throw new SaysoError("usage", "The hook takes only --keep-prompts and --timeout SECONDS.");
  }
  return { timeout: readTimeout(/--timeout[ =](\S+)/.exec(line)?.[1]), keepPrompts: args.includes("--keep-prompts") };
}
