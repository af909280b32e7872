import { join } from "node:path";

declare global {
  /** The package's version, filled in when the programs are bundled. */
  const SAYSO_VERSION: string;
}

/** What each folder's `command.ts` exports. `run` resolves to the exit code. */
export interface Command {
  usage: string;
  run(args: string[]): Promise<number>;
}

/** Loads one command's bundle and runs it. The process ends once its output has drained. */
export async function launch(name: string, args: string[], builtIn?: Command): Promise<void> {
  let command: Command | undefined;
  try {
    command = builtIn ?? (require(join(__dirname, "commands", `${name}.cjs`)) as Command);
    const ownArgs = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
    if (ownArgs.includes("--help") || ownArgs.includes("-h")) console.log(command.usage);
    else process.exitCode = await command.run(args);
  } catch (error) {
    const { name: kind, code = "", message, stack } = error as NodeJS.ErrnoException;
    const misused = code === "usage" || code.startsWith("ERR_PARSE_ARGS");
    if (misused) console.error(`sayso: ${message} (usage)\n\n${command?.usage}`);
    else console.error(kind === "SaysoError" ? `sayso: ${message} (${code})` : `sayso: ${stack}`);
    // Claude Code lets a tool run on any hook exit code but 2.
    process.exitCode = misused || name === "hook" ? 2 : 1;
  }
}
