import type { Environment } from "@sayso/client";
import type { Machine } from "../../clients/machine.ts";
import type { Guard } from "../sandbox/guards.ts";

export interface Launch {
  /** The agent's program, and the words after it. */
  agent: string;
  args: string[];
  /** Its `cwd` is the project, and its `env` is what the agent would get. */
  machine: Machine;
  /** The words that start Sayso. `hook`, `--timeout` and `--gate` follow them. */
  program: string[];
  /** The run's socket, for `--gate`. */
  gate: string;
  /** How many seconds the agent must give its hook. */
  timeout: number;
  /** For the adapter's own files. The sandbox can read it, and it is removed after the run. */
  folder: string;
  /** The words that run a program in the sandbox, if there is one. The program's own words follow. */
  contain: string[] | undefined;
  /** The files and folders that the sandbox hides. Asking starts it. */
  hidden?(): Promise<string[]>;
  /** A private folder with a file for each line that was allowed and has not started, named after the id in it. */
  expected: string;
}

export interface Prepared {
  args: string[];
  /** Added to the agent's variables. */
  env: Environment;
  /** Folders where the agent keeps temporary files of its own. They count as `$scratch`. */
  scratch?: string[];
}

/** All that `sayso run` needs to know of one coding agent. */
export interface RunAdapter {
  /** As for `--client`. */
  id: string;
  /** The base names by which its program is known. */
  programs: string[];
  /** The user's settings, which stay read-only even if the mandate lets commands write there. */
  settings(machine: Machine): string[];
  /** Its settings in the project that only its own runs give a placeholder, so that no command can make them. */
  guards?(machine: Machine): Guard[];
  /** Gives this one process the hook. Throws `hooks_disabled` for a flag, variable or setting that would undo that. */
  prepare(launch: Launch): Prepared | Promise<Prepared>;
  /** What the agent was asked to do, if its words say so. */
  taskIn(args: string[]): string | undefined;
  /** The agent keeps the folder that a line ends in for its next line. */
  keepsFolder?: boolean;
  /** Whether git, run by the agent itself, is to succeed at these words without being asked. */
  gitSaysYes?(argv: string[]): boolean;
  /** Why the agent's own rules refuse this line. It cannot tell, since it is given another line to run. */
  ownRefusal?(line: string, launch: Launch): string | undefined;
}
