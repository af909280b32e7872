import { spawn } from "node:child_process";

// `read` returns when the pipe closes, which the system does however the proxy ends.
const SCRIPT = 'read _; kill -s TERM -- "-$1"; sleep 1; kill -s KILL -- "-$1"';

/**
 * Ends a process group once this process is gone, even by SIGKILL. Gives the function that calls that off.
 * Windows needs none: Node puts its children in a job that ends with it.
 */
export function endGroupWithThisProcess(group: number): () => void {
  const watchdog = spawn("/bin/sh", ["-c", SCRIPT, "sayso-watchdog", String(group)], {
    env: { PATH: process.env.PATH },
    stdio: ["pipe", "ignore", "ignore"],
    // Out of reach of a signal to the proxy's own group.
    detached: true,
  });
  // An image without a shell still serves.
  watchdog.on("error", () => {});
  return () => void watchdog.kill("SIGKILL");
}
