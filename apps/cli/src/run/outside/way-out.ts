import { boundCommands, type Environment, NOT_EXECUTED } from "@sayso/client";
import { effectsOf, quoteWords } from "@sayso/mandate/effects";
import { BUILTIN_SERVER, OUTSIDE_TOOL, SaysoError } from "@sayso/protocol";
import { exitCodeFor, REFUSED } from "../../shared/exit-codes.ts";
import type { Asker } from "../asker.ts";
import type { Command } from "../commands.ts";
import { realOrSame } from "../folders.ts";
import type { Streams } from "../relay/runner.ts";

/** A command that asks to leave the sandbox. */
export interface Departure {
  argv: string[];
  /** As programs outside know it. */
  cwd: string;
  /** What it would run with. */
  env: Environment;
  /** The agent's line that it is part of, if that is still running. */
  command: Command | undefined;
  streams: Streams;
  /** More folders that count as `$scratch` for it. */
  scratch?: string[];
}

/** The commands to run in its place, which name what was approved; or the code to end with. */
type Leave = { commands: string[][]; byPerson: boolean; nonce?: string } | { code: number };

/** Any program in the line could send the same words from another folder, where they mean something else. */
function startsIn(cwd: string, argv: string[], { line, permission }: Command): boolean {
  const call = { server: BUILTIN_SERVER, tool: OUTSIDE_TOOL, arguments: { command: line } };
  return effectsOf({ ...call, context: permission?.context })
    .filter(({ words }) => quoteWords(words.map(({ text }) => text)) === quoteWords(argv))
    .some(({ shellFolders }) => shellFolders.some((folder) => folder === null || realOrSame(folder) === cwd));
}

/** A person's approval of the whole line lets each command that its card showed leave once. */
async function byApprovedLine({ argv, cwd, env, command }: Departure): Promise<Leave | undefined> {
  const at = command?.approved.indexOf(quoteWords(argv)) ?? -1;
  if (!command?.permission || at === -1 || !startsIn(cwd, argv, command)) return undefined;
  command.approved.splice(at, 1);
  try {
    return { commands: await boundCommands(command.permission, argv, { cwd, env }), byPerson: true };
  } catch (error) {
    if (error instanceof SaysoError && error.code === "binding_changed") return undefined;
    throw error;
  }
}

async function byOwnCall({ argv, cwd, env, streams, scratch }: Departure, asker: Asker): Promise<Leave> {
  const ruling = await asker.ask(
    { tool: OUTSIDE_TOOL, arguments: { command: quoteWords(argv) }, context: { cwd }, vouched: { scratch }, env },
    streams.signal,
    ({ url }) => streams.stderr.write(`sayso: This would leave the sandbox, and waits for the owner: ${url}\n`),
  );
  if (!ruling.run) {
    streams.stderr.write(`${ruling.message}\n`);
    return { code: exitCodeFor(ruling.code) };
  }
  if (ruling.edited) {
    asker.report(ruling.nonce, "not_forwarded");
    streams.stderr.write(`${NOT_EXECUTED}the owner wants this in its place: ${ruling.arguments.command}\n`);
    return { code: REFUSED };
  }
  return {
    commands: await boundCommands(ruling, argv, { cwd, env }),
    byPerson: ruling.by === "approval",
    nonce: ruling.nonce,
  };
}

/** Law 7: the only way to a program outside the sandbox. `run` is called for each permitted command, until one fails. */
export async function runIfPermitted(
  departure: Departure,
  asker: Asker,
  run: (argv: string[], byPerson: boolean) => Promise<number>,
): Promise<number> {
  const leave = (await byApprovedLine(departure)) ?? (await byOwnCall(departure, asker));
  if ("code" in leave) return leave.code;
  let code = 0;
  for (const argv of leave.commands) code ||= await run(argv, leave.byPerson);
  if (leave.nonce) asker.report(leave.nonce, code === 0 ? "ok" : "error");
  return code;
}
