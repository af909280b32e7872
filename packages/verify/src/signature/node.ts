import { createPublicKey, type KeyObject, verify } from "node:crypto";
import type { PasskeyAlgorithm } from "@sayso/protocol";
import type { SignatureCheck } from "./check.ts";

const KEY_TYPES = { ES256: "ec", EdDSA: "ed25519", RS256: "rsa" };

function importKey(algorithm: PasskeyAlgorithm, spki: Uint8Array): KeyObject | undefined {
  try {
    const key = createPublicKey({ key: Buffer.from(spki), format: "der", type: "spki" });
    const rightCurve = algorithm !== "ES256" || key.asymmetricKeyDetails?.namedCurve === "prime256v1";
    return key.asymmetricKeyType === KEY_TYPES[algorithm] && rightCurve ? key : undefined;
  } catch {
    return undefined;
  }
}

/** ES256 signatures are DER, as WebAuthn has them. A key that cannot be read verifies nothing. */
export function signatureCheck(algorithm: PasskeyAlgorithm, spki: Uint8Array): SignatureCheck {
  const key = importKey(algorithm, spki);
  const digest = algorithm === "EdDSA" ? null : "sha256";
  return async (data, signature) => key !== undefined && verify(digest, data, key, signature);
}
