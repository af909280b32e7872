import type { TokenScope } from "@sayso/protocol";

/** Ended tokens keep their rows, since history names them. */
export interface TokenRow {
  id: string;
  name: string;
  /** SHA-256 of the whole token. */
  tokenHash: string;
  scopes: TokenScope[];
  createdAt: number;
  /** The admin who signed for it, and their passkey. It ends with either. */
  createdBy: string;
  passkeyId: string;
  usableUntil: number;
  lastUsedAt: number | null;
  revokedAt: number | null;
}

export interface TokenStore {
  find(id: string): TokenRow | undefined;
  findByHash(tokenHash: string): TokenRow | undefined;
  /** Newest first. */
  list(): TokenRow[];
  insert(token: TokenRow): void;
  update(id: string, change: Partial<TokenRow>): void;
}
