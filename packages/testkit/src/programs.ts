import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "./scratch.ts";

export const SAYSO = fileURLToPath(new URL("../../../dist/sayso.cjs", import.meta.url));
export const SAYSO_MCP = fileURLToPath(new URL("../../../dist/sayso-mcp.cjs", import.meta.url));

export interface ProgramOptions {
  env?: Record<string, string>;
  cwd?: string;
}

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Keeps doctor and `hook install` from asking a client that is on the PATH. */
export const NO_CLIENT = { SAYSO_CLAUDE_CODE: "/nonexistent", SAYSO_CODEX: "/nonexistent" };

/** Only PATH, a scratch HOME and what is given, so that no program meets this machine's own configuration. */
export function scratchEnvironment(env: Record<string, string> = {}): Record<string, string> {
  return { PATH: process.env.PATH ?? "", HOME: env.HOME ?? scratchFolder(), ...NO_CLIENT, ...env };
}

export function startProgram(
  program: string,
  args: string[],
  options: ProgramOptions = {},
): ChildProcessWithoutNullStreams {
  const env = scratchEnvironment(options.env);
  return spawn(process.execPath, [program, ...args], { env, cwd: options.cwd ?? env.HOME });
}

export async function runSayso(
  args: string[],
  options: ProgramOptions & { input?: string | Uint8Array } = {},
): Promise<Finished> {
  const child = startProgram(SAYSO, args, options);
  // A command may end without reading its input.
  child.stdin.on("error", () => {}).end(options.input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code, stdout, stderr };
}
