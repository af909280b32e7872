import type { Workplace } from "../git/run-git.ts";

/** Where a command's bindings are read, and what may be shown of them. */
export interface Scene extends Workplace {
  project: string;
  /** Absent when bindings are only being checked again. */
  show?: {
    /** How much text one binding may show. */
    bytes: number;
    isHidden(path: string): boolean;
  };
}

/** The command needs a binding, and none can be made. The message is the reason that the card gives. */
export class Unbindable extends Error {}

/** Cuts at the end of a line if there is one. */
export function cutToBytes(text: string, bytes: number): string {
  const whole = Buffer.from(text);
  if (whole.length <= bytes) return text;
  const start = whole.subarray(0, Math.max(Math.floor(bytes), 0));
  return start.subarray(0, start.lastIndexOf("\n") + 1 || start.length).toString();
}
