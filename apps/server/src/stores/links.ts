import type { Grant } from "@sayso/protocol";
import type { LinkKind } from "@sayso/protocol/api";
import type { PasskeyRow } from "./people.ts";

/** One-time enrolment links. A row is deleted once its passkey is in force. */
export interface LinkRow {
  id: string;
  kind: LinkKind;
  /** SHA-256 of the token. `null` once it has been used. */
  tokenHash: string | null;
  /** Whose passkey it makes: a new id, except for a device link. */
  personId: string;
  personName: string | null;
  grant: Grant | null;
  /** `null` when it was made on the host. */
  createdBy: string | null;
  expiresAt: number;
  /** The passkey that awaits endorsement. */
  candidate: PasskeyRow | null;
}

export interface LinkStore {
  find(id: string, now: number): LinkRow | undefined;
  findByToken(tokenHash: string, now: number): LinkRow | undefined;
  list(now: number): LinkRow[];
  insert(link: LinkRow): void;
  update(id: string, change: Partial<LinkRow>): void;
  delete(id: string): void;
  /** Those of one kind, or all. */
  deleteAll(kind?: LinkKind): void;
  deleteCreatedBy(createdBy: string): void;
  deleteExpired(now: number): void;
}
