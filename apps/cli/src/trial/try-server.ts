// Whether a server works behind the proxy, for doctor and for `sayso wrap`.
import { isAbsolute, resolve } from "node:path";
import { Readable } from "node:stream";
import type { Client } from "../clients/client.ts";
import { stringsIn, type Table } from "../clients/config-file.ts";
import { variablesOf } from "../clients/entry.ts";
import { findProgram, programName } from "../clients/find-program.ts";
import type { Machine } from "../clients/machine.ts";
import { expandVariables } from "../clients/proxied.ts";
import { proxyEnvironment } from "../clients/proxy-environment.ts";
import { HEADER_VARIABLE, readFlags } from "../proxy/options.ts";
import { failedHandshake } from "./handshake.ts";

const TRIALS_AT_ONCE = 4;

export type Trial = { result: "works" } | { result: "fails" | "untried"; why: string };

export interface Candidate {
  /** An entry whose `args` are the proxy's own. */
  entry: Table;
  client: Client;
  /** A cloned repository may have written it, so it gets none of the user's variables and starts no program. */
  distrusted: boolean;
}

export interface TrialSettings {
  machine: Machine;
  /** The `sayso-mcp` of this installation, which is the only one that is run. */
  proxy: string;
  startsLocal: boolean;
  /** What the client's own settings add to the environment. */
  variables?: Record<string, string>;
}

const untried = (why: string): Trial => ({ result: "untried", why });

async function greet({ entry, client }: Candidate, { machine, proxy, variables }: TrialSettings): Promise<Trial> {
  const known = { ...machine, env: { ...machine.env, ...variables } };
  const args = stringsIn(entry.args).map((arg) => expandVariables(arg, known));
  const env = proxyEnvironment(entry, client, machine, variables);
  const cwd = resolve(machine.cwd, typeof entry.cwd === "string" ? expandVariables(entry.cwd, known) : "");
  const why = await failedHandshake(proxy, args, { cwd, env });
  return why === undefined ? { result: "works" } : { result: "fails", why };
}

function lookFor(command: string, { entry }: Candidate, machine: Machine): Trial {
  const program = expandVariables(command, machine);
  const isMissing = isAbsolute(program) && !findProgram(program, machine) && entry.cwd === undefined;
  return isMissing
    ? { result: "fails", why: `Its program, ${programName(program)}, is missing.` }
    : untried("not started");
}

/** Sends only the headers that the file spells out, which tells at least whether the server can be reached. */
async function greetWithoutSecrets(candidate: Candidate, settings: TrialSettings): Promise<Trial> {
  const { flags } = readFlags(stringsIn(candidate.entry.args));
  const { url = "", "header-env": pairs = [] } = flags;
  if (url.includes("$")) return untried("not tried");
  const env = Object.fromEntries(
    Object.entries(variablesOf(candidate.entry)).filter(
      ([name, value]) => HEADER_VARIABLE.test(name) && !value.includes("$"),
    ),
  );
  const literal = pairs.filter((pair) => !pair.includes("$") && Object.hasOwn(env, pair.slice(pair.indexOf("=") + 1)));
  const args = [`--url=${url}`, ...(flags.sse ? ["--sse"] : []), ...literal.map((pair) => `--header-env=${pair}`)];
  const trial = await greet({ ...candidate, entry: { args, env } }, settings);
  const withheld = literal.length < pairs.length || flags.header || flags["bearer-env"];
  const mayNeedThem = withheld && trial.result === "fails" && !trial.why.includes("cannot be reached");
  return mayNeedThem ? untried("not tried with its credentials") : trial;
}

export async function tryServer(candidate: Candidate, settings: TrialSettings): Promise<Trial> {
  const { entry, distrusted } = candidate;
  // VS Code asks its user for such a value, or reads it from a file of its own.
  if (entry.envFile || JSON.stringify([stringsIn(entry.args), variablesOf(entry)]).includes("${input:"))
    return untried("not tried");
  let reading: ReturnType<typeof readFlags>;
  try {
    reading = readFlags(stringsIn(entry.args));
  } catch {
    return { result: "fails", why: "sayso-mcp does not take these arguments." };
  }
  const [command] = reading.command;
  if (reading.flags.listen !== undefined || !(command || reading.flags.url)) return untried("not tried");
  if (command && (distrusted || !settings.startsLocal)) return lookFor(command, candidate, settings.machine);
  return distrusted ? greetWithoutSecrets(candidate, settings) : greet(candidate, settings);
}

/** `map`, with few enough at once that each trial has its time. */
export function inTurns<Item, Result>(items: Item[], each: (item: Item) => Promise<Result>): Promise<Result[]> {
  return Readable.from(items).map(each, { concurrency: TRIALS_AT_ONCE }).toArray();
}
