import { type Call, SaysoError, type TrustRoot } from "@sayso/protocol";
import { otherFingerprint } from "../authority/proved-entries.ts";
import { BadEntry } from "./failure.ts";
import type { RootUse } from "./report.ts";

export interface VerifyOptions {
  /** Obtained from somewhere other than the file. A log has several only after a recovery. */
  fingerprints: string[];
  /** An earlier signed checkpoint, which an export must continue. */
  since?: string;
  /** A call that must have a decision or a hold in the file. */
  call?: Call;
  /** What the fingerprint pins. Only a bare receipt needs it, since other files hold their root. */
  root?: TrustRoot;
}

/** The log key alone can append a root, so the newest must be one that the verifier was told to trust. */
export function pinRoots(roots: Omit<RootUse, "named">[], { fingerprints }: VerifyOptions): RootUse[] {
  const marked = roots.map((root) => ({ ...root, named: fingerprints.includes(root.fingerprint) }));
  const newestNamed = marked.findLastIndex(({ named }) => named);
  const successor = marked[newestNamed + 1];
  if (newestNamed === -1) throw otherFingerprint();
  if (!successor) return marked;
  const message =
    `A recovery on the host began a new root here, with the fingerprint ${successor.fingerprint}. ` +
    "No passkey vouches for it. If you know that it is genuine, name that fingerprint as well.";
  throw new BadEntry(new SaysoError("root_replaced", message), { index: successor.index ?? undefined });
}

/** As people copy it: in either letter case, and perhaps in groups. */
export function readFingerprint(typed: string): string {
  const fingerprint = typed.toLowerCase().replace(/[\s:-]/g, "");
  if (!/^[0-9a-f]{64}$/.test(fingerprint)) {
    throw new SaysoError("invalid_fingerprint", "A fingerprint is 64 hexadecimal digits.");
  }
  return fingerprint;
}
