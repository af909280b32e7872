import { type Assertion, assertionSchema, conform, isJsonObject, type JsonObject, SaysoError } from "@sayso/protocol";
import { verifyAssertion as verifyLoggedAssertion } from "@sayso/verify";
import { type AuthenticationResponseJSON, verifyAuthenticationResponse } from "@simplewebauthn/server";
import type { PasskeyRow } from "../../stores/people.ts";
import type { Core } from "../core.ts";
import { CEREMONY_MS } from "./challenges.ts";
import { passkeyRefused, requireVerified } from "./refusal.ts";

export interface PasskeyUse {
  passkey: PasskeyRow;
  assertion: Assertion;
}

export function rpIdOf(origin: string): string {
  return new URL(origin).hostname;
}

export function descriptorsAt(origin: string, passkeys: PasskeyRow[]): JsonObject[] {
  return passkeys
    .filter((passkey) => rpIdOf(passkey.origin) === rpIdOf(origin))
    .map(({ id, transports }) => ({ type: "public-key", id, transports }));
}

/** With no passkeys named, the browser offers any that it has for this site. */
export function requestOptions(challenge: string, origin: string, passkeys: PasskeyRow[]): JsonObject {
  const allowCredentials = descriptorsAt(origin, passkeys);
  return { challenge, rpId: rpIdOf(origin), allowCredentials, userVerification: "required", timeout: CEREMONY_MS };
}

function getPasskey({ stores }: Core, id: string): PasskeyRow {
  const passkey = stores.people.findPasskey(id);
  if (!passkey) throw passkeyRefused("this service does not know it. It may have been removed, or never endorsed.");
  return passkey;
}

export async function verifyAssertion(
  core: Core,
  response: JsonObject,
  origin: string,
  expectedChallenge: string | ((challenge: string) => boolean),
): Promise<PasskeyUse> {
  const { authenticatorData, clientDataJSON, signature } = isJsonObject(response.response) ? response.response : {};
  const given = { credentialId: response.id, authenticatorData, clientDataJSON, signature };
  const assertion = conform(assertionSchema, given, "passkey_refused", "The passkey's response");
  const passkey = getPasskey(core, assertion.credentialId);
  if (rpIdOf(passkey.origin) !== rpIdOf(origin)) throw passkeyRefused(`it works only at ${passkey.origin}.`);
  await requireVerified(clientDataJSON, () =>
    verifyAuthenticationResponse({
      response: response as unknown as AuthenticationResponseJSON,
      expectedChallenge,
      expectedOrigin: origin,
      expectedRPID: rpIdOf(origin),
      requireUserVerification: true,
      // Copies of a synced passkey count separately, so the counter is not checked. A challenge is good only once.
      credential: { id: passkey.id, publicKey: Buffer.from(passkey.coseKey, "base64url"), counter: 0 },
    }),
  );
  return { passkey, assertion };
}

/**
 * Clients and `sayso verify` are stricter than SimpleWebAuthn. Nothing leaves the log, so one signature that they
 * refuse would spoil every later export, and all evidence that is traced through it.
 */
export async function requireVerifiable(
  { passkey, assertion }: PasskeyUse,
  text: string,
  origin: string,
): Promise<void> {
  try {
    await verifyLoggedAssertion(assertion, { text, origin, passkey });
  } catch (error) {
    throw error instanceof SaysoError ? new SaysoError("passkey_refused", error.message) : error;
  }
}

/** From within a write job. Refuses a passkey that was removed while its signature was being checked. */
export function notePasskeyUse(core: Core, { passkey: { id } }: PasskeyUse): PasskeyRow {
  const passkey = getPasskey(core, id);
  core.stores.people.updatePasskey(id, { lastUsedAt: core.clock() });
  return passkey;
}
