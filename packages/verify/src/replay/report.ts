import type { Cause, Outcome } from "@sayso/protocol";
import type { Gap } from "./verdicts.ts";

/** One decision or hold, as verified. */
export interface Finding {
  index: number;
  time: string;
  agentId: string;
  agentName: string;
  callHash: string;
  /** `null` once the call is erased. */
  server: string | null;
  tool: string | null;
  verdict: "allow" | "deny" | "hold";
  cause: Cause;
  rules: string[];
  mandate: { name: string; version: number; signedBy: string } | null;
  /** The people whose passkeys approved it. */
  approvedBy: string[];
  /** The call that ran in place of the one asked for. */
  editedCallHash: string | null;
  /** The client's own word. */
  outcome: Outcome | null;
  notReplayed: Gap | null;
  /** Given a call to look for: how this one matches it. */
  match?: "exact" | "edit" | "apartFromContext";
}

/** One signed mandate, and what was done under it. */
export interface MandateUse {
  index: number;
  time: string;
  agentId: string;
  agentName: string;
  name: string;
  version: number;
  signedBy: string;
  allowed: number;
  denied: number;
  held: number;
}

export interface RootUse {
  /** `null` for a bare receipt. */
  index: number | null;
  fingerprint: string;
  /** Whether the person who verifies named this fingerprint. */
  named: boolean;
}

export interface Report {
  v: 1;
  ok: true;
  /** A bare receipt shows only that its entry is in the log. */
  kind: "export" | "evidence" | "receipt";
  /** The signed note. Keep it to prove later that the log only grew. */
  checkpoint: string;
  logSize: number;
  /** The size of the earlier checkpoint that this log was proved to continue. */
  since: number | null;
  entries: number;
  roots: RootUse[];
  counts: { allowedByMandate: number; allowedByApproval: number; denied: number; held: number; statements: number };
  /** `olderEvaluator` is always 0. It stays for programs that read the report. */
  notReplayed: Record<Gap | "olderEvaluator", number>;
  /** How often an entry is over a minute older than the one before. Backdating would look the same. */
  clockStepsBack: number;
  mandates: MandateUse[];
  /** In evidence, every decision. In an export, the newest approved calls. Given a call, the decisions on it. */
  findings: Finding[];
  findingsLeftOut: number;
}
