// Whoever administers the service: a signed-in person, or a program with a service token.
import { isDeepStrictEqual } from "node:util";
import { type Grant, isoTime, isServiceToken, SaysoError, sha256Hex, TOKEN_PREFIX } from "@sayso/protocol";
import type { Named } from "@sayso/protocol/api";
import type { TokenRow } from "../../stores/tokens.ts";
import type { Core } from "../core.ts";
import { type SignedIn, signedInAs } from "./sign-ins.ts";

const USE_NOTED_EVERY_MS = 60_000;

/** A token sees every agent and decides for none. Its scopes say which routes it may use. */
const TOKEN_GRANT: Grant = { role: "auditor", agentIds: [] };

export type TokenHolder = TokenRow & { grant: Grant };
export type Actor = SignedIn | TokenHolder;

export function isToken(actor: Actor): actor is TokenHolder {
  return "scopes" in actor;
}

export function authenticateToken(core: Core, token: string): TokenHolder {
  if (!isServiceToken(token)) {
    throw new SaysoError("invalid_token", `This is not a whole service token. One starts with "${TOKEN_PREFIX}".`);
  }
  const holder = holderOf(core, sha256Hex(token));
  const now = core.clock();
  if (Math.abs(now - (holder.lastUsedAt ?? 0)) >= USE_NOTED_EVERY_MS) {
    // If this cannot be stored, the next use tries again.
    core.writer.write(() => core.stores.tokens.update(holder.id, { lastUsedAt: now }), holder.id).catch(() => {});
  }
  return holder;
}

function holderOf({ stores, clock }: Core, tokenHash: string): TokenHolder {
  const token = stores.tokens.findByHash(tokenHash);
  const refusal = (why: string): SaysoError =>
    new SaysoError("invalid_token", `This service token ${why}. An admin can make a new one under Settings.`);
  if (!token) throw refusal("is unknown here");
  if (token.revokedAt !== null) throw refusal("was revoked");
  if (clock() >= token.usableUntil) throw refusal(`expired on ${isoTime(token.usableUntil).slice(0, 10)}`);
  return { ...token, grant: TOKEN_GRANT };
}

/** Rights are checked when a request begins, and may have ended since. */
export function requireSameRights(core: Core, actor: Actor): void {
  const { grant } = (isToken(actor) ? holderOf : signedInAs)(core, actor.tokenHash);
  if (!isDeepStrictEqual(grant, actor.grant))
    throw new SaysoError("forbidden", "Your role has just changed. Try again.");
}

export function writeAs<Result>(core: Core, actor: Actor, job: () => Result): Promise<Result> {
  const checkedJob = (): Result => {
    requireSameRights(core, actor);
    return job();
  };
  return core.writer.write(checkedJob, isToken(actor) ? actor.id : undefined);
}

/** The person or token that an entry's `by` names. */
export function actorNamed({ stores }: Core, id: string): Named {
  const token = stores.tokens.find(id);
  return token ? { id, name: token.name } : stores.people.named(id);
}
