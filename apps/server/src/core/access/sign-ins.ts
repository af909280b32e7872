import { randomToken, SaysoError, sha256Hex } from "@sayso/protocol";
import type { PersonRow } from "../../stores/people.ts";
import type { Core } from "../core.ts";

const DAY_MS = 24 * 3600 * 1000;
/** A sign-in ends after this long unused. */
const IDLE_MS = 30 * DAY_MS;

export interface SignedIn extends PersonRow {
  passkeyId: string;
  tokenHash: string;
}

/** From within a write job. Returns the cookie's value. */
export function startSignIn({ stores, clock }: Core, passkeyId: string, linkId: string | null = null): string {
  const token = randomToken();
  stores.people.insertSignIn({ tokenHash: sha256Hex(token), passkeyId, linkId, expiresAt: clock() + IDLE_MS });
  return token;
}

export function authenticatePerson(core: Core, token: string | undefined): SignedIn {
  return signedInAs(core, sha256Hex(token ?? ""));
}

export function isSignedIn(core: Core, token: string | undefined): boolean {
  try {
    authenticatePerson(core, token);
    return true;
  } catch {
    return false;
  }
}

/** Also for asking again, once a sign-in may have ended or a role changed. */
export function signedInAs({ stores, clock, writer }: Core, tokenHash: string): SignedIn {
  const now = clock();
  const signIn = stores.people.findSignIn(tokenHash);
  if (signIn?.linkId && stores.links.find(signIn.linkId, now)) {
    throw new SaysoError("awaiting_endorsement", "This passkey has not been endorsed yet.");
  }
  const passkey =
    signIn?.linkId === null && signIn.expiresAt > now ? stores.people.findPasskey(signIn.passkeyId) : undefined;
  const person = passkey && stores.people.find(passkey.personId);
  if (!signIn || !passkey || !person) throw new SaysoError("sign_in_required", "Sign in with your passkey.");
  if (signIn.expiresAt < now + IDLE_MS - DAY_MS) {
    // If this cannot be stored, the sign-in just ends sooner.
    writer.write(() => stores.people.extendSignIn(tokenHash, now + IDLE_MS)).catch(() => {});
  }
  return { ...person, passkeyId: passkey.id, tokenHash };
}
