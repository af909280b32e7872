import type { TokenRow } from "../../stores/tokens.ts";
import type { Core } from "../core.ts";
import { namedSubject } from "../log/notices.ts";

/** From within a write job. `by` is `null` where it follows from another change. */
export function revokeToken(core: Core, by: string | null, { id, name, revokedAt }: TokenRow): void {
  if (revokedAt !== null) return;
  const now = core.clock();
  core.stores.tokens.update(id, { revokedAt: now });
  core.log.append({ type: "notice", by, event: "token_revoked", subject: namedSubject(name, id) }, now);
  core.events.changed("people");
}

/** A token lasts only while the passkey that signed for it belongs to an admin. */
export function revokeUnbackedTokens(core: Core): void {
  const { tokens, people } = core.stores;
  for (const token of tokens.list()) {
    const isBacked = people.findPasskey(token.passkeyId) && people.find(token.createdBy)?.grant.role === "admin";
    if (!isBacked) revokeToken(core, null, token);
  }
}
