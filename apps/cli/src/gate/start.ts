// Starts the resident gate for a hook that found none. Of many hooks at once, the one that takes the lock does it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readSettings } from "@sayso/client";
import { gateEnvironment, isPrivateFolder } from "./address.ts";

const LONGEST_START_MS = 20_000;
const LOOK_EVERY_MS = 10;

async function isListening(socket: string): Promise<boolean> {
  const probe = connect(socket);
  return once(probe, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => probe.destroy());
}

function takeLock(lock: string): boolean {
  // Its holder was killed.
  const taken = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (taken && Math.abs(Date.now() - taken) > LONGEST_START_MS) rmSync(lock, { force: true });
  try {
    writeFileSync(lock, "", { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

async function comesUp(socket: string, patienceMs: number, isStarting: () => boolean): Promise<boolean> {
  const until = performance.now() + patienceMs;
  while (isStarting() && performance.now() < until) {
    if (await isListening(socket)) return true;
    await sleep(LOOK_EVERY_MS);
  }
  return isListening(socket);
}

function spawnGate(sayso: string, socket: string): () => boolean {
  const options = { cwd: "/", env: gateEnvironment(process.env), detached: true, stdio: "ignore" } as const;
  const gate = spawn(process.execPath, [sayso, "gate", "--resident", socket], options);
  gate.on("error", () => {}).unref();
  return () => gate.pid !== undefined && gate.exitCode === null && gate.signalCode === null;
}

/** Whether a gate now listens. It leaves the hook most of its timeout to ask by itself. */
export async function startGate(sayso: string, socket: string, hookTimeoutSeconds: number): Promise<boolean> {
  const patienceMs = Math.min(LONGEST_START_MS, (hookTimeoutSeconds * 1000) / 4);
  const lock = `${socket}.lock`;
  try {
    readSettings();
    mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
    if (!isPrivateFolder(dirname(socket))) return false;
    if (!takeLock(lock)) return await comesUp(socket, patienceMs, () => existsSync(lock));
    try {
      return (await isListening(socket)) || (await comesUp(socket, patienceMs, spawnGate(sayso, socket)));
    } finally {
      rmSync(lock, { force: true });
    }
  } catch {
    // Whatever is wrong with the settings is met again, and reported, when the hook asks by itself.
    return false;
  }
}
