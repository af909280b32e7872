import type { Service } from "../service.ts";
import { passkeyOrigins } from "./store.ts";

/** The public URL, and every origin at which a current passkey was made, so that a move locks nobody out. */
export function knownOrigins({ config, db }: Service): string[] {
  return [...new Set([config.publicUrl, ...passkeyOrigins(db)])];
}
