import {
  type Assertion,
  challengeOf,
  concatBytes,
  decodeBytes,
  decodeUtf8,
  equalBytes,
  isJsonObject,
  type JsonObject,
  type Passkey,
  parseJson,
  SaysoError,
  sha256,
} from "@sayso/protocol";
import { signatureCheck } from "#signature";

const RP_ID_HASH_BYTES = 32;
const SHORTEST_AUTHENTICATOR_DATA = 37;
const USER_PRESENT = 0x01;
const USER_VERIFIED = 0x04;

/** Proves that this passkey, unlocked by its holder on a page at `origin`, signed this very text. */
export async function verifyAssertion(
  assertion: Assertion,
  expected: { text: string; origin: string; passkey: Passkey },
): Promise<void> {
  const { text, origin, passkey } = expected;
  const clientData = bytesOf(assertion.clientDataJSON);
  const client = readClientData(clientData);
  if (client.type !== "webauthn.get") throw refused("it was not made by a signing ceremony");
  if (client.challenge !== challengeOf(text)) throw refused("it was made for another statement");
  if (client.origin !== origin) throw refused("it was made at another origin than the statement names");
  if ((client.crossOrigin ?? false) !== false || client.topOrigin !== undefined) {
    throw refused("it was made inside another site's frame");
  }

  const data = bytesOf(assertion.authenticatorData);
  if (data.length < SHORTEST_AUTHENTICATOR_DATA) throw refused("its authenticator data is cut short");
  const rpId = hostOf(passkey.origin);
  if (hostOf(origin) !== rpId || !equalBytes(data.subarray(0, RP_ID_HASH_BYTES), sha256(rpId))) {
    throw refused("it was made for another site than the passkey's");
  }
  const flags = data[RP_ID_HASH_BYTES] ?? 0;
  if (!(flags & USER_PRESENT)) throw refused("nobody was present");
  if (!(flags & USER_VERIFIED)) throw refused("the passkey was not unlocked");

  const check = signatureCheck(passkey.algorithm, bytesOf(passkey.publicKey));
  if (!(await check(concatBytes(data, sha256(clientData)), bytesOf(assertion.signature)))) {
    throw new SaysoError("bad_passkey_signature", "The statement's signature was not made by the passkey it names.");
  }
}

function readClientData(bytes: Uint8Array): JsonObject {
  try {
    const value = parseJson(decodeUtf8(bytes));
    if (isJsonObject(value)) return value;
  } catch {}
  throw refused("its client data is not a JSON object");
}

function bytesOf(base64url: string): Uint8Array {
  const bytes = decodeBytes(base64url, "base64url");
  if (!bytes) throw refused("a part of it is not base64url");
  return bytes;
}

function hostOf(origin: string): string {
  try {
    return new URL(origin).hostname;
  } catch {
    throw refused("an origin is not a URL");
  }
}

function refused(why: string): SaysoError {
  return new SaysoError("bad_assertion", `The passkey's assertion does not count: ${why}.`);
}
