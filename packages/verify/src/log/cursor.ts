import { encodeBytes } from "@sayso/protocol";

/** A place in the log for a follower. It names the history so far, so that it cannot point into another. */
export function cursorAt(size: number, root: Uint8Array): string {
  return `${size}-${encodeBytes(root.subarray(0, 12), "hex")}`;
}
