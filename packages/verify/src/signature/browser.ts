import { p256 } from "@noble/curves/nist.js";
import type { PasskeyAlgorithm } from "@sayso/protocol";
import type { SignatureCheck } from "./check.ts";
import { ed25519Check } from "./ed25519-browser.ts";

const RS256 = { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" };

// ES256 is done in script, since WebCrypto takes no DER signatures.
export function signatureCheck(algorithm: PasskeyAlgorithm, spki: Uint8Array): SignatureCheck {
  if (algorithm === "EdDSA") return ed25519Check(spki);
  return async (data, signature) => {
    try {
      if (algorithm === "ES256") return p256.verify(signature, data, spki.slice(-65), { format: "der", lowS: false });
      const key = await crypto.subtle.importKey("spki", new Uint8Array(spki), RS256, false, ["verify"]);
      return await crypto.subtle.verify(RS256, key, new Uint8Array(signature), new Uint8Array(data));
    } catch {
      return false;
    }
  };
}
