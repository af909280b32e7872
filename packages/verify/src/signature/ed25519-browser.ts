import { hashes, verify } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import type { SignatureCheck } from "./check.ts";

hashes.sha512 = sha512;

// In script, since older phones have no Ed25519 in WebCrypto. Every page checks the log, so it is the small library.
export function ed25519Check(spki: Uint8Array): SignatureCheck {
  return async (data, signature) => {
    try {
      return verify(signature, data, spki.slice(-32), { zip215: false });
    } catch {
      return false;
    }
  };
}
