import { isDeepStrictEqual } from "node:util";
import { randomToken, SaysoError, sha256Hex } from "@sayso/protocol";
import { findLink } from "../enrolment/store.ts";
import type { Service } from "../service.ts";
import { extendSignIn, findPasskey, findPerson, findSignIn, insertSignIn } from "./store.ts";
import type { PersonRow } from "./tables.ts";

const DAY_MS = 24 * 3600 * 1000;
/** A sign-in ends after this long unused. */
const IDLE_MS = 30 * DAY_MS;

export interface SignedIn extends PersonRow {
  passkeyId: string;
  tokenHash: string;
}

/** From within a write job. Returns the cookie's value. */
export function startSignIn({ db, clock }: Service, passkeyId: string, linkId: string | null = null): string {
  const token = randomToken();
  insertSignIn(db, { tokenHash: sha256Hex(token), passkeyId, linkId, expiresAt: clock() + IDLE_MS });
  return token;
}

export function authenticatePerson(service: Service, token: string | undefined): SignedIn {
  return signedInAs(service, sha256Hex(token ?? ""));
}

/** Also for asking again, once a sign-in may have ended or a role changed. */
export function signedInAs({ db, clock, writer }: Service, tokenHash: string): SignedIn {
  const now = clock();
  const signIn = findSignIn(db, tokenHash);
  if (signIn?.linkId && findLink(db, signIn.linkId, now)) {
    throw new SaysoError("awaiting_endorsement", "This passkey has not been endorsed yet.");
  }
  const passkey = signIn?.linkId === null && signIn.expiresAt > now ? findPasskey(db, signIn.passkeyId) : undefined;
  const person = passkey && findPerson(db, passkey.personId);
  if (!signIn || !passkey || !person) throw new SaysoError("sign_in_required", "Sign in with your passkey.");
  if (signIn.expiresAt < now + IDLE_MS - DAY_MS) {
    // If this cannot be stored, the sign-in just ends sooner.
    writer.write(() => extendSignIn(db, tokenHash, now + IDLE_MS)).catch(() => {});
  }
  return { ...person, passkeyId: passkey.id, tokenHash };
}

/** A write in a person's name. Their rights were checked when the request began, and may have ended since. */
export function writeAs<Result>(service: Service, { tokenHash, grant }: SignedIn, job: () => Result): Promise<Result> {
  return service.writer.write(() => {
    if (!isDeepStrictEqual(signedInAs(service, tokenHash).grant, grant)) {
      throw new SaysoError("forbidden", "Your role has just changed. Try again.");
    }
    return job();
  });
}
