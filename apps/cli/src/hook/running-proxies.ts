// Claude Code reads its configuration once, so a file that names the proxy now says nothing of the server it started.
// Each proxy that Claude Code starts therefore leaves a note for the hook.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Environment, stateFolder } from "@sayso/client";
import { sha256Hex } from "@sayso/protocol";

/** A configuration entry: its key, and the arguments that it gives `sayso-mcp`. */
export interface ProxyEntry {
  name: string;
  args: string[];
}

function noteFor(clientPid: number, { name, args }: ProxyEntry, env: Environment): string {
  return join(stateFolder(env), "proxies-v1", `${clientPid}.${sha256Hex(JSON.stringify([name, args]))}`);
}

function pidIn(note: string): number | undefined {
  try {
    const pid = Number(readFileSync(note, "utf8"));
    return pid > 0 && process.kill(pid, 0) ? pid : undefined;
  } catch {
    return undefined;
  }
}

export function noteRunningProxy(entry: ProxyEntry): void {
  const note = noteFor(process.ppid, entry, process.env);
  mkdirSync(dirname(note), { recursive: true, mode: 0o700 });
  writeFileSync(note, String(process.pid));
  // After a reconnection the note is a newer proxy's.
  process.once("exit", () => pidIn(note) === process.pid && rmSync(note, { force: true }));
}

export function isProxyRunning(clientPid: number, entry: ProxyEntry, env: Environment): boolean {
  return pidIn(noteFor(clientPid, entry, env)) !== undefined;
}

/** The Claude Code that sent this event, where it says so. On Windows a shell stands between it and its servers. */
export function claudePid(sessionId: string | undefined, env: Environment): number | undefined {
  const { CLAUDE_PID, CLAUDE_CODE_SESSION_ID } = env;
  const known = CLAUDE_PID && CLAUDE_CODE_SESSION_ID === sessionId && process.platform !== "win32";
  return known ? Number(CLAUDE_PID) : undefined;
}
