import { SaysoError } from "@sayso/protocol";

/** How far the service's clock is believed. Past it, a backdated entry could revive whatever has expired. */
export const CLOCK_TOLERANCE_MS = 5 * 60_000;

export function notAuthorised(why: string): SaysoError {
  const advice = "Tell the owner: the service is faulty or has been tampered with.";
  return new SaysoError("not_authorised", `Sayso's answer cannot be trusted: ${why}. ${advice}`);
}

export function historyRewritten(what: string): SaysoError {
  return new SaysoError(
    "history_rewritten",
    `Sayso's history has changed: ${what}. If a backup was restored, an admin must acknowledge that with a passkey ` +
      "in the web app. If not, the service may have been tampered with.",
  );
}
