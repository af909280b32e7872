import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { lock } from "proper-lockfile";
import { loginFile } from "./saved-login.ts";

/** Long enough to outlast a holder that was killed, or one whose request is slow. */
const WAITING = { retries: 450, factor: 1, minTimeout: 100 };

/** One process at a time changes a login. Many servers end it when a refresh token is used twice. */
export async function exclusively<Result>(url: URL, change: () => Promise<Result>): Promise<Result> {
  const file = loginFile(url);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // A holder that slept until its lock was taken over must still save the tokens that it was given.
  const release = await lock(file, { realpath: false, retries: WAITING, onCompromised: () => {} });
  try {
    return await change();
  } finally {
    await release().catch(() => {});
  }
}
