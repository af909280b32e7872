import { SaysoError } from "@sayso/protocol";
import { readTimeout } from "../timing.ts";

export interface HookOptions {
  timeout: number;
  keepPrompts: boolean;
  client?: string;
  /** The socket of the only gate that may answer. */
  gate: string | undefined;
}

/** Not `parseArgs`, which takes a millisecond to load. */
export function readOptions(args: string[]): HookOptions {
  const options: HookOptions = { timeout: readTimeout(undefined), keepPrompts: false, gate: undefined };
  const words = args.flatMap((arg) => /^(--\w+)=(.*)$/s.exec(arg)?.slice(1) ?? arg);
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === "--keep-prompts") options.keepPrompts = true;
    else if (word === "--timeout") options.timeout = readTimeout(words.shift() ?? "");
    else if (word === "--gate" && words[0]) options.gate = words.shift();
    else if (word === "--client" && words[0]) options.client = words.shift();
    else
      throw new SaysoError(
        "usage",
        "The hook takes only --client NAME, --keep-prompts, --timeout SECONDS and --gate SOCKET.",
      );
  }
  return options;
}
