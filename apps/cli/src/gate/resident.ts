// The long-lived gate that installed hooks share.
import { chmodSync, renameSync, rmSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Environment, Gate, readSettings } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import type { HookHost } from "../hook/handle.ts";
import { listenForHooks } from "./host.ts";

const IDLE_MS = 10 * 60_000;
const LOOK_EVERY_MS = 500;
/** For a hook that connected just before the socket was removed. */
const LAST_CALL_MS = 100;

export interface Residence {
  socket: string;
  env: Environment;
  /** False once hooks with these variables would look for another socket, as after an upgrade. */
  isCurrent(): boolean;
  idleMs?: number;
  /** Ends it at once, and blocks the calls that are waiting. */
  signal: AbortSignal;
}

/** Resolves when the gate has ended. Unless it is told to stop, it first answers the hooks that are waiting. */
export async function reside({ socket, env, isCurrent, idleMs = IDLE_MS, signal }: Residence): Promise<void> {
  const own = readSettings(env);
  const gate = new Gate(own);
  const host: HookHost = {
    open(hookEnv) {
      const { url, key, stateFolder, holdSeconds } = readSettings(hookEnv);
      if (url === own.url && key === own.key && stateFolder === own.stateFolder) return { gate, holdSeconds };
      throw new SaysoError("gate_lost", "This gate serves another service or key. Retry the call.");
    },
  };

  // Renaming replaces a dead gate's socket in one step, and keeps Node from removing a later gate's when this one ends.
  const unannounced = `${socket}.${process.pid}`;
  const listener = await listenForHooks(unannounced, host, () => void gate.flush());
  chmodSync(unannounced, 0o600);
  const { ino } = statSync(unannounced);
  renameSync(unannounced, socket);
  const holdsSocket = (): boolean => statSync(socket, { throwIfNoEntry: false })?.ino === ino;

  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  try {
    while (!signal.aborted && holdsSocket() && isCurrent() && listener.idleMs() < idleMs) {
      await sleep(LOOK_EVERY_MS, undefined, { signal }).catch(() => {});
    }
    if (holdsSocket()) rmSync(socket, { force: true });
    await sleep(LAST_CALL_MS);
    if (!signal.aborted) await Promise.race([listener.drain(), stopped]);
  } finally {
    await listener.close();
    await gate.close();
  }
}
