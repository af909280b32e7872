import { type HashedCall, hashCall, type JsonObject, readCall } from "@sayso/protocol";

/** The call, but only if it is the one that the hash names. Draw from what this returns. */
export function checkCall(value: JsonObject, hash: string): HashedCall | null {
  try {
    const hashed = hashCall(readCall(value));
    return hashed.hash === hash ? hashed : null;
  } catch {
    return null;
  }
}
