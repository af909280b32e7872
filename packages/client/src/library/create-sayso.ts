import { homedir } from "node:os";
import { resolve } from "node:path";
import { BUILTIN_SERVER, ExactNumber, isJsonObject, type Json, type JsonObject, SaysoError } from "@sayso/protocol";
import { Gate } from "../gate.ts";
import { type Refusal as GateRefusal, refusalFor } from "../ruling.ts";
import { readSettings } from "../settings.ts";
import { NotExecutedError } from "./not-executed-error.ts";
import type { Action, Attempt, CallOptions, Refusal, Sayso, SaysoOptions } from "./types.ts";
import { isTicket, type Ticket, WORKINGS } from "./workings.ts";

const DEFAULT_SERVER = "app";
const DEFAULT_HOLD_SECONDS = 300;

/** The caller keeps its own object, and may change it while the call is held. */
function snapshot(args: unknown): JsonObject | undefined {
  try {
    const copy: unknown = structuredClone(args);
    return isJsonObject(copy) ? copy : undefined;
  } catch {
    return undefined;
  }
}

function holdsExactNumber(value: Json): boolean {
  if (value instanceof ExactNumber) return true;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsExactNumber);
}

function publicPartOf({ run: _run, ...refusal }: GateRefusal): Refusal {
  return refusal;
}

function invalid(why: string): Refusal {
  return publicPartOf(refusalFor(new SaysoError("invalid_call", why)));
}

/** Throws at once, with a `code`, if the key or the address is missing or malformed. */
export function createSayso({ server = DEFAULT_SERVER, url, key, project, ...defaults }: SaysoOptions = {}): Sayso {
  if (server === BUILTIN_SERVER) {
    throw new SaysoError("invalid_configuration", `The server name "${BUILTIN_SERVER}" is reserved.`);
  }
  const { env } = process;
  const settings = readSettings({ ...env, SAYSO_URL: url ?? env.SAYSO_URL, SAYSO_KEY: key ?? env.SAYSO_KEY });
  const gate = new Gate(settings);
  const surroundings = { project: resolve(project ?? "."), home: homedir() };
  const holdSeconds = defaults.holdSeconds ?? settings.holdSeconds ?? DEFAULT_HOLD_SECONDS;

  async function ask(tool: string, args: unknown, options: CallOptions): Promise<Ticket | Refusal> {
    const judged = snapshot(args ?? {});
    if (!judged) return invalid("The arguments must be one JSON object.");
    const run = options.run ?? defaults.run ?? env.SAYSO_RUN;
    const ruling = await gate.ask(
      { server, tool, arguments: judged, surroundings, run, said: options.reason },
      {
        holdSeconds: options.holdSeconds ?? holdSeconds,
        signal: options.signal,
        onHold: (request) => (options.onHold ?? defaults.onHold)?.(request),
      },
    );
    if (!ruling.run) return publicPartOf(ruling);
    const { by, edited, receipt, nonce } = ruling;
    if (edited && holdsExactNumber(ruling.arguments)) {
      gate.report(nonce, "not_forwarded");
      return invalid("The approved edit holds a number that JavaScript would round.");
    }
    return { by, edited, receipt, arguments: ruling.arguments, report: (outcome) => gate.report(nonce, outcome) };
  }

  async function attempt<Args extends object, Value>(
    tool: string,
    args: Args,
    action: Action<Args, Value>,
    options: CallOptions = {},
  ): Promise<Attempt<Args, Value>> {
    const ruling = await ask(tool, args, options);
    if (!isTicket(ruling)) return { ran: false, ...ruling };
    const { report, arguments: judged, ...permit } = ruling;
    try {
      const value = await action(judged as Args, { ...permit });
      report("ok");
      return { ran: true, value, arguments: judged as Args, ...permit };
    } catch (error) {
      report("error");
      throw error;
    }
  }

  const sayso: Sayso = {
    attempt,
    guard: (tool, action) => async (args, options) => {
      const result = await attempt(tool, args, action, options);
      if (!result.ran) throw new NotExecutedError(result);
      return result.value;
    },
    close: () => gate.close(),
  };
  WORKINGS.set(sayso, { gate, ask, project: project && surroundings.project, defaults: { ...defaults, holdSeconds } });
  return sayso;
}
