import { createPublicKey, type JsonWebKey } from "node:crypto";
import { isJsonObject, type JsonObject, type Passkey, type PasskeyAlgorithm, randomToken } from "@sayso/protocol";
import { type RegistrationResponseJSON, verifyRegistrationResponse } from "@simplewebauthn/server";
import { isoCBOR } from "@simplewebauthn/server/helpers";
import type { PasskeyRow } from "../../stores/people.ts";
import { descriptorsAt, rpIdOf } from "./assertion.ts";
import { CEREMONY_MS } from "./challenges.ts";
import { passkeyRefused, requireVerified } from "./refusal.ts";

/** By COSE number, in order of preference. */
const ALGORITHMS = new Map<number, PasskeyAlgorithm>([
  [-7, "ES256"],
  [-8, "EdDSA"],
  [-257, "RS256"],
]);

const TRANSPORTS = ["ble", "cable", "hybrid", "internal", "nfc", "smart-card", "usb"];

export type NewPasskey = Omit<PasskeyRow, "personId" | "label" | "createdAt" | "lastUsedAt" | "removedAt">;

/** The part of a passkey that goes into the log. */
export function publicPart({ id, algorithm, publicKey, personId, origin }: PasskeyRow): Passkey {
  return { id, algorithm, publicKey, personId, origin };
}

export function creationOptions(
  challenge: string,
  origin: string,
  personName: string,
  owned: PasskeyRow[],
): JsonObject {
  return {
    challenge,
    rp: { name: "Sayso", id: rpIdOf(origin) },
    // An authenticator keeps one passkey for each user id. With a fixed id, a second try would overwrite a registered one.
    user: { id: randomToken(), name: personName, displayName: personName },
    pubKeyCredParams: [...ALGORITHMS.keys()].map((alg) => ({ type: "public-key", alg })),
    excludeCredentials: descriptorsAt(origin, owned),
    authenticatorSelection: { residentKey: "required", requireResidentKey: true, userVerification: "required" },
    attestation: "none",
    timeout: CEREMONY_MS,
  };
}

export async function verifyRegistration(
  response: JsonObject,
  origin: string,
  expectedChallenge: (challenge: string) => boolean,
): Promise<NewPasskey> {
  const { clientDataJSON, transports } = isJsonObject(response.response) ? response.response : {};
  const { registrationInfo } = await requireVerified(clientDataJSON, () =>
    verifyRegistrationResponse({
      response: withoutAttestation(response as unknown as RegistrationResponseJSON),
      expectedChallenge,
      expectedOrigin: origin,
      expectedRPID: rpIdOf(origin),
      requireUserVerification: true,
      supportedAlgorithmIDs: [...ALGORITHMS.keys()],
    }),
  );
  const { id, publicKey } = registrationInfo.credential;
  if (id === "") throw passkeyRefused("it has no id.");
  return {
    ...readCoseKey(publicKey),
    id,
    coseKey: Buffer.from(publicKey).toString("base64url"),
    origin,
    transports: TRANSPORTS.filter((transport) => Array.isArray(transports) && transports.includes(transport)),
  };
}

/** Sayso trusts no attestation, and checking one could make the service fetch addresses from a stranger's certificate. */
function withoutAttestation(credential: RegistrationResponseJSON): RegistrationResponseJSON {
  const attestation = isoCBOR.decodeFirst<Map<string, string | Uint8Array | Map<string, string>>>(
    new Uint8Array(Buffer.from(credential.response.attestationObject, "base64url")),
  );
  attestation.set("fmt", "none").set("attStmt", new Map());
  const attestationObject = Buffer.from(isoCBOR.encode(attestation)).toString("base64url");
  return { ...credential, response: { ...credential.response, attestationObject } };
}

function readCoseKey(cose: Uint8Array<ArrayBuffer>): Pick<Passkey, "algorithm" | "publicKey"> {
  try {
    const fields = isoCBOR.decodeFirst<Map<number, Uint8Array | number>>(cose);
    const field = (label: number): string => Buffer.from(fields.get(label) as Uint8Array).toString("base64url");
    const algorithm = ALGORITHMS.get(fields.get(3) as number) as PasskeyAlgorithm;
    const readJwk: Record<PasskeyAlgorithm, () => JsonWebKey> = {
      ES256: () => ({ kty: "EC", crv: "P-256", x: field(-2), y: field(-3) }),
      EdDSA: () => ({ kty: "OKP", crv: "Ed25519", x: field(-2) }),
      RS256: () => ({ kty: "RSA", n: field(-1), e: field(-2) }),
    };
    const key = createPublicKey({ key: readJwk[algorithm](), format: "jwk" });
    return { algorithm, publicKey: key.export({ format: "der", type: "spki" }).toString("base64url") };
  } catch {
    throw passkeyRefused("its key is not a valid ES256, EdDSA or RS256 key.");
  }
}
