import type { Json, JsonNumber } from "@sayso/protocol";
import type { Deed } from "./effects/deeds.ts";

/** A language never changes once released: a signed mandate gives the same verdict on the same call for ever. */
export const LANGUAGES = [1, 2] as const;
export type Language = (typeof LANGUAGES)[number];

export type Effect = "allow" | "deny" | "hold";

/** The `arg` that selects every path a call names. */
export const EVERY_PATH = "$paths";
/** Language 2: the `arg`s that select a call's paths by what happens to them. What is deleted is also written. */
export const PATH_ROLES = ["$reads", "$writes", "$deletes"] as const;
export type PathSelector = typeof EVERY_PATH | (typeof PATH_ROLES)[number];
/** Language 2: every `arg` that is worked out from the call, whatever its tool names the argument. */
export const SELECTORS = [EVERY_PATH, ...PATH_ROLES, "$command", "$url", "$branches"] as const;

/** What a client's own tool does, with the words that follow "Allow" or "Deny". */
export const ACTIONS = {
  shell: "running a shell command",
  read: "reading or searching files",
  write: "writing files",
  fetch: "fetching a page or connecting to a host",
  search: "searching the web",
  organise: "using subagents, skills, messages and task lists",
} as const;
export type Action = keyof typeof ACTIONS;

/** What shell commands can touch under `sayso run`. */
export interface Sandbox {
  /** The folders that they can write in: `$project` and `$scratch` when absent. */
  write?: string[];
  /** The folders and globs that they cannot read. */
  hide?: string[];
  /** Globs that `hide` would match, and that stay readable. */
  show?: string[];
  /** The hosts that they can reach without asking. */
  hosts?: string[];
  /** The ports on this machine's loopback that they can reach. */
  ports?: number[];
  /** Variables that they get although the name looks like a secret's. */
  variables?: string[];
}

export interface Mandate {
  /** 1 when absent. */
  language?: 2;
  name: string;
  expiresAt?: string;
  /** For a call that no rule matches; `hold` when absent. */
  default?: "hold" | "deny";
  /** How long a request stays open, and how long a denial answers identical retries: `"24h"`, `"10m"`. */
  requests?: { openFor?: string; coolFor?: string };
  /** Variables that a shell command may set without becoming unknown: `CI` to any value, `PAGER=cat` to that one. */
  safeVariables?: string[];
  sandbox?: Sandbox;
  rules: Rule[];
}

export interface Rule {
  id: string;
  effect: Effect;
  /** The author's words, repeated in the reason of a hold or denial. */
  description?: string;
  server?: string | string[];
  /** A rule has either `tool` or, in language 2, `action`. */
  tool?: string | string[];
  action?: Action | Action[];
  /** The rule counts only for a call that `sayso run` keeps in its sandbox. */
  contained?: boolean;
  /** Allow rules only: the commands that it allows leave the sandbox. */
  outside?: boolean;
  when?: Condition[];
  expiresAt?: string;
  /** Allow rules only: it counts only for calls of the run with this id. */
  run?: string;
  /** Hold rules only. */
  approvals?: number;
  /** Allow rules only. */
  limit?: Limit;
}

/** `arg` and one test. The bounds of a number count as one, and `except` goes with `within` or `glob`. */
export interface Condition {
  arg: string;
  equals?: Json;
  oneOf?: Json[];
  min?: JsonNumber;
  max?: JsonNumber;
  moreThan?: JsonNumber;
  lessThan?: JsonNumber;
  within?: string[];
  glob?: string[];
  /** Globs of paths that do not count as matching. */
  except?: string[];
  host?: string[];
  matches?: string;
  shell?: string[];
  /** In an allow rule the command does nothing but these. In the others it does any of them. */
  does?: Deed[];
  /** The command does none of these. */
  doesNot?: Deed[];
}

export interface Limit {
  per: string;
  calls?: number;
  sum?: { arg: string; max: JsonNumber };
}

/** The part of a string argument that caused a hold or denial, in UTF-16 offsets. */
export interface Mark {
  arg: string;
  start: number;
  end: number;
}

export interface Charge {
  ruleId: string;
  /** Decimal text, where the limit has a sum. */
  amount: string | null;
}

export interface Verdict {
  decision: Effect;
  rules: string[];
  /** A sentence for people. It never holds an argument's value. */
  reason: string;
  /** Distinct people needed if held, else 1. */
  approvals: number;
  marks: Mark[];
  /** On allow only. A rule appears once for each command of a shell line that it allowed. */
  charges: Charge[];
  /** For a call in the sandbox, under language 2: the commands that leave it, or that would if the call is approved. */
  outside?: string[];
}
