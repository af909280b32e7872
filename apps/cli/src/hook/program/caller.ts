const WATCH_MS = 500;

/**
 * Calls `left` once the client no longer waits for the answer, so that an orphaned hook cannot use up an approval.
 * A shell stands between the two, and either may die alone: the hook then has another parent, or no reader.
 */
export function watchCaller(left: () => void): void {
  const parent = process.ppid;
  process.on("SIGTERM", left).on("SIGINT", left).on("SIGHUP", left);
  process.stdout.on("error", left);
  setInterval(() => (process.ppid === parent ? process.stdout.write(" ") : left()), WATCH_MS);
}
