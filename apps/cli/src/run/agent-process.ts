import { once } from "node:events";
import type { Environment } from "@sayso/client";
import spawn from "cross-spawn";
import { statusOf } from "./relay/process.ts";

const GRACE_MS = 10_000;

/** Gives the agent this terminal, and resolves to its exit status. `stop` has a signal's name as its reason. */
export async function runAgent(program: string, args: string[], env: Environment, stop: AbortSignal): Promise<number> {
  if (stop.aborted) return statusOf(null, stop.reason);
  const agent = spawn(program, args, { env, stdio: "inherit" });
  stop.addEventListener("abort", () => {
    agent.kill(stop.reason);
    setTimeout(() => agent.kill("SIGKILL"), GRACE_MS).unref();
  });
  const [code, signal] = await once(agent, "exit");
  return statusOf(code, signal);
}
