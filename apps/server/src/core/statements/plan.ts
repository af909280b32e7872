import type { StatementOf, StatementType } from "@sayso/protocol";
import type { DraftInput } from "@sayso/protocol/api";
import type { SignedIn } from "../access/sign-ins.ts";
import type { Core } from "../core.ts";

/** A statement as it enters the log. */
export interface Logged {
  hash: string;
  index: number;
  passkeyId: string;
}

export type FollowUp = () => Promise<void>;

export interface Plan<Type extends StatementType> {
  content: StatementOf<Type>["content"];
  /** Runs in the write job that logs the signature. It may give work to do once that is durable. */
  carryOut(logged: Logged): FollowUp | undefined;
}

/**
 * Checks that this person may do this now, and says what they would sign. It writes nothing. It is run for the draft
 * and again for the signature, and the statement is carried out only if both times give the same content.
 */
export type Planner<Type extends StatementType> = (
  core: Core,
  person: SignedIn,
  input: Extract<DraftInput, { type: Type }>,
  now: number,
) => Plan<Type>;
