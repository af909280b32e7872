import type { Grant, Passkey } from "@sayso/protocol";
import type { Named } from "@sayso/protocol/api";

/** Removed people and passkeys keep their rows, since history names them. */
export interface PersonRow {
  id: string;
  name: string;
  grant: Grant;
  createdAt: number;
  removedAt: number | null;
}

export interface PasskeyRow {
  id: string;
  personId: string;
  algorithm: Passkey["algorithm"];
  /** SubjectPublicKeyInfo in base64url, as the log has it. */
  publicKey: string;
  /** The same key as the authenticator gave it, in base64url. */
  coseKey: string;
  origin: string;
  transports: string[];
  label: string;
  createdAt: number;
  lastUsedAt: number | null;
  removedAt: number | null;
}

export interface SignInRow {
  /** SHA-256 of the cookie. */
  tokenHash: string;
  passkeyId: string;
  /** Set until the passkey that was made with this link is endorsed. Until then the cookie opens nothing. */
  linkId: string | null;
  expiresAt: number;
}

export interface PeopleStore {
  /** Removed people are not found. */
  find(id: string): PersonRow | undefined;
  get(id: string): PersonRow;
  /** Removed people too. */
  named(id: string): Named;
  list(): PersonRow[];
  /** Removed people too. */
  everyone(): PersonRow[];
  insert(person: PersonRow): void;
  update(id: string, change: Partial<PersonRow>): void;
  /** Removed passkeys are not found. */
  findPasskey(id: string): PasskeyRow | undefined;
  /** Removed passkeys too. */
  findAnyPasskey(id: string): PasskeyRow | undefined;
  wasPasskeyEverKnown(id: string): boolean;
  passkeysOf(personId: string): PasskeyRow[];
  passkeyOrigins(): string[];
  insertPasskey(passkey: PasskeyRow): void;
  updatePasskey(id: string, change: Partial<PasskeyRow>): void;
  findSignIn(tokenHash: string): SignInRow | undefined;
  insertSignIn(signIn: SignInRow): void;
  extendSignIn(tokenHash: string, expiresAt: number): void;
  activateSignIn(linkId: string): void;
  deleteSignIn(tokenHash: string): void;
  /** Those of one passkey, or all. */
  deleteSignIns(passkeyId?: string): void;
  deleteOtherSignIns(tokenHash: string): void;
  deleteExpiredSignIns(now: number): void;
}
