// Claude Code may still prompt for a call that the hook allowed, and with nobody at the terminal that is a refusal.
// So each approved call leaves a note, which can answer one prompt about exactly that call.
import { join } from "node:path";
import { Notes } from "@sayso/client";
import { canonicalJson, sha256Hex } from "@sayso/protocol";
import type { HookEvent } from "./event.ts";

/** The prompt follows at once, unless it queues behind another. */
const KEPT_MS = 10 * 60_000;

const notesIn = (stateFolder: string): Notes => new Notes(join(stateFolder, "approved-v1"), () => {});

/** A prompt's event has no id of the tool use, so the call itself is the key. */
function keyOf({ sessionId, use: { name, input, cwd } }: HookEvent): string {
  return sha256Hex(canonicalJson([sessionId ?? null, name, cwd, input]));
}

export function noteApprovedUse(stateFolder: string, event: HookEvent, nonce: string): void {
  notesIn(stateFolder).add(`${Date.now()}.${keyOf(event)}.${nonce}`);
}

/** True once for each approval of this call. */
export function takeApprovedUse(stateFolder: string, event: HookEvent): boolean {
  const notes = notesIn(stateFolder);
  let key: string | undefined;
  for (const name of notes.names()) {
    const [time, noted] = name.split(".");
    key ??= keyOf(event);
    if (Math.abs(Date.now() - Number(time)) > KEPT_MS) notes.remove(name);
    else if (noted === key && notes.remove(name)) return true;
  }
  return false;
}

/** The call has run, with or without a prompt. */
export function forgetApprovedUse(stateFolder: string, nonce: string): void {
  const notes = notesIn(stateFolder);
  for (const name of notes.names()) if (name.endsWith(`.${nonce}`)) notes.remove(name);
}
