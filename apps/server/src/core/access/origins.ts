import type { Core } from "../core.ts";

/** The public URL, and every origin at which a current passkey was made, so that a move locks nobody out. */
export function knownOrigins({ publicUrl, stores }: Core): string[] {
  return [...new Set([publicUrl, ...stores.people.passkeyOrigins()])];
}
