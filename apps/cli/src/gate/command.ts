import { parseArgs } from "node:util";
import { Gate, readSettings } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import type { HookExit } from "../hook/exit.ts";
import { answerHook, type HookHost } from "../hook/handle.ts";
import { watchCaller } from "../hook/program/caller.ts";
import { socketPath } from "./address.ts";
import type { HookRequest } from "./protocol.ts";
import { reside } from "./resident.ts";
import { serveStdio } from "./stdio.ts";

export const usage = `Usage: sayso gate

Asks Sayso about calls for a program in any language, and checks the answers as the proxy and the hook do.
It reads one JSON request from each line of standard input, and writes replies to standard output:

  {"v":1,"id":1,"type":"ask","call":{"server":"shop","tool":"refund","arguments":{"order":7}}}

Run the call only on a reply with that id, "type":"ruling" and "run":true, and only with that reply's "arguments".

The key and address come from SAYSO_KEY and SAYSO_URL, or from \`sayso connect\`.
SAYSO_HOLD_MAX_S (300) is how long a held call waits for a person.
\`sayso gate --resident SOCKET\` is the process that installed hooks start and share. It is safe to end.`;

export async function run(args: string[]): Promise<number> {
  const { resident: socket } = parseArgs({ args, options: { resident: { type: "string" } } }).values;
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stopping.abort());
  if (socket === undefined) {
    await serveStdio(stopping.signal);
    return 0;
  }
  const isCurrent = (): boolean => socketPath(process.env, __filename) === socket;
  if (!isCurrent()) throw new SaysoError("usage", "A hook starts the resident gate, and chooses its socket.");
  await reside({ socket, env: process.env, isCurrent, signal: stopping.signal });
  return 0;
}

/** For a hook that has no resident gate: the same code, in the hook's own process. */
export async function answerAlone(request: HookRequest): Promise<HookExit> {
  let gate: Gate | undefined;
  const host: HookHost = {
    open(env) {
      const settings = readSettings(env);
      gate = new Gate(settings, { transport: "poll" });
      return { gate, holdSeconds: settings.holdSeconds };
    },
  };
  const caller = new AbortController();
  const onHold = (): void => watchCaller(() => caller.abort());
  const exit = await answerHook(request, host, { signal: caller.signal, onHold });
  await gate?.close();
  return exit;
}
