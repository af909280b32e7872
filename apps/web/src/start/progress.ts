import type { Call, DecisionAnswer } from "@sayso/protocol";
import { createStore } from "../ui/store.ts";

export const STEPS = ["Agent", "Mandate", "Connect", "Try it"] as const;
export type Step = (typeof STEPS)[number];

export interface TrialResult {
  answer: DecisionAnswer;
  /** The log index of the decision, whose receipt has been verified. */
  index: number;
  /** What ran, if anything did. */
  ran: Call | null;
  wasHeld: boolean;
}

export type Trial =
  | { state: "asking" }
  | { state: "held"; requestId: string }
  | { state: "ended"; result: TrialResult }
  | { state: "failed"; error: Error };

interface Progress {
  agentId: string;
  step: Step;
  /** Kept in memory alone, so a reload loses it. */
  key?: string;
  trial?: Trial;
}

/** The agent that is being set up. It outlasts the screen, so that a look at the inbox loses neither key nor trial. */
export const progress = createStore<Progress | null>(null);

export function startPath(agentId: string): string {
  return `/start?agentId=${agentId}`;
}
