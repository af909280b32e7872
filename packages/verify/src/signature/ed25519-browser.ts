import { ed25519 } from "@noble/curves/ed25519.js";
import type { SignatureCheck } from "./check.ts";

// In script, since older phones have no Ed25519 in WebCrypto. A file of its own, since every page checks the log.
export function ed25519Check(spki: Uint8Array): SignatureCheck {
  return async (data, signature) => {
    try {
      return ed25519.verify(signature, data, spki.slice(-32), { zip215: false });
    } catch {
      return false;
    }
  };
}
