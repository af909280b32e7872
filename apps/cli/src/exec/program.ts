import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { visibleText } from "@sayso/protocol";
import { statusOf } from "../run/relay/process.ts";

export const [CANNOT_START, NOT_FOUND] = [126, 127];

const FROM_KEYBOARD = ["SIGINT", "SIGQUIT"];
const PASSED_ON: NodeJS.Signals[] =
  process.platform === "win32" ? ["SIGINT"] : ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2"];

function hasTerminal(): boolean {
  try {
    closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return process.platform === "win32";
  }
}

/** Hears signals until the function that it gives is called. */
export function onSignals(hear: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of PASSED_ON) process.on(signal, hear);
  return () => {
    for (const signal of PASSED_ON) process.off(signal, hear);
  };
}

/** Runs a program on this process's own streams, and gives its status as a shell would. */
export async function runProgram([program = "", ...args]: string[], stopping: AbortSignal): Promise<number> {
  const child = spawn(program, args, { stdio: "inherit" });
  // A terminal sends Ctrl-C to the program itself, and Terraform takes a second one as an order to drop its work.
  const hearsKeyboard = hasTerminal();
  const stopHearing = onSignals((signal) => (hearsKeyboard && FROM_KEYBOARD.includes(signal)) || child.kill(signal));
  stopping.addEventListener("abort", () => child.kill("SIGTERM"));
  try {
    const [code, signal] = await once(child, "exit");
    return statusOf(code, signal);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    console.error(`sayso: ${visibleText(program)} cannot be started (${code}).`);
    return code === "ENOENT" ? NOT_FOUND : CANNOT_START;
  } finally {
    stopHearing();
  }
}
