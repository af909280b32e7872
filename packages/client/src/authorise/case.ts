import type { CompiledMandate } from "@sayso/mandate";
import type { Binding, CallContext, DecisionAnswer, EntryOf, Evidence, HashedCall } from "@sayso/protocol";
import type { LogKey, TreeHead } from "@sayso/verify/log";

export type Decision = EntryOf<"decision">;

export interface MandateVersion {
  version: number;
  /** The hash of the statement that a passkey signed. */
  hash: string;
}

/** A mandate whose passkey signature has been traced to the fingerprint in the agent's key. */
export interface SignedMandate extends MandateVersion {
  agentId: string;
  compiled: CompiledMandate;
}

/** The furthest that this machine had seen the service go. */
export interface KnownHistory {
  readonly head?: TreeHead;
  readonly mandate?: MandateVersion;
}

/** Everything that decides whether a call may run. */
export interface Case {
  /** What the client sent. */
  question: { call: HashedCall; nonce: string; run?: string };
  /** What came back. None of it is believed until it has been checked. */
  answer: DecisionAnswer & { receipt: string };
  /** For each approval that the answer names, in order, the log entries that should trace it to a passkey. */
  approvalEvidence: (Evidence | undefined)[];
  /** The mandate that the answer names, if the service could show it. */
  mandate: SignedMandate | null;
  /** What the client knew before it asked. The first two come from the agent's key, and the log key from those. */
  known: { agentId: string; fingerprint: string; logKey: LogKey; history: KnownHistory };
  /** This machine as it is now, since files can change during a hold. */
  machine: {
    /** The facts that the mandate needs to judge the call, and to judge the answer's edit of it. */
    context: CallContext | undefined;
    editContext: CallContext | undefined;
    /** Each path that was looked up for the question, and where it leads now if that is somewhere else. */
    targets: [path: string, target: string | undefined][];
    /** The bindings of what would run, if the answer claims an approval and a call of this kind has any. */
    bindings?: Binding[];
  };
  now: number;
}

/** A case whose receipt the log's key has signed, with the decision in that receipt. */
export interface DecidedCase extends Case {
  decision: Decision;
  checkpoint: TreeHead;
}
