import { createPublicKey, type KeyObject, verify } from "node:crypto";
import type { PasskeyAlgorithm } from "@sayso/protocol";
import type { SignatureCheck } from "./check.ts";

const KEY_TYPES = { ES256: "ec", EdDSA: "ed25519", RS256: "rsa" };

const ED25519_SPKI = /^302a300506032b6570032100[0-9a-f]{64}$/;

/** OpenSSL takes a millisecond to set up its DER decoders, and every hook process imports the log's key. */
function publicKeyOf(spki: Buffer): KeyObject {
  if (!ED25519_SPKI.test(spki.toString("hex"))) return createPublicKey({ key: spki, format: "der", type: "spki" });
  const x = spki.subarray(-32).toString("base64url");
  return createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" });
}

function importKey(algorithm: PasskeyAlgorithm, spki: Uint8Array): KeyObject | undefined {
  try {
    const key = publicKeyOf(Buffer.from(spki));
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

export function ed25519Check(spki: Uint8Array): SignatureCheck {
  return signatureCheck("EdDSA", spki);
}
