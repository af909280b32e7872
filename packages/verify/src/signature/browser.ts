import { ed25519 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import type { PasskeyAlgorithm } from "@sayso/protocol";
import type { SignatureCheck } from "./check.ts";

const RS256 = { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" };

// Curves are done in script: older phones have no Ed25519 in WebCrypto, and WebCrypto takes no DER signatures.
export function signatureCheck(algorithm: PasskeyAlgorithm, spki: Uint8Array): SignatureCheck {
  return async (data, signature) => {
    try {
      if (algorithm === "EdDSA") return ed25519.verify(signature, data, spki.slice(-32), { zip215: false });
      if (algorithm === "ES256") return p256.verify(signature, data, spki.slice(-65), { format: "der", lowS: false });
      const key = await crypto.subtle.importKey("spki", new Uint8Array(spki), RS256, false, ["verify"]);
      return await crypto.subtle.verify(RS256, key, new Uint8Array(signature), new Uint8Array(data));
    } catch {
      return false;
    }
  };
}
