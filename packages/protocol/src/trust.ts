import * as z from "zod/mini";
import { sha256Hex } from "./bytes.ts";
import { base64urlSchema, idSchema } from "./fields.ts";
import { canonicalJson } from "./json/canonical.ts";

export const passkeyAlgorithmSchema = z.enum(["ES256", "EdDSA", "RS256"]);

export const passkeySchema = z.strictObject({
  /** The WebAuthn credential id. */
  id: base64urlSchema,
  algorithm: passkeyAlgorithmSchema,
  /** DER SubjectPublicKeyInfo. */
  publicKey: base64urlSchema,
  personId: idSchema,
  /** Where it was made. Its host name is the passkey's RP ID. */
  origin: z.string(),
});

/** Everything that a fingerprint pins. */
export const trustRootSchema = z.strictObject({
  /** A C2SP verifier key. */
  logKey: z.string(),
  passkey: passkeySchema,
});

export type PasskeyAlgorithm = z.infer<typeof passkeyAlgorithmSchema>;
export type Passkey = z.infer<typeof passkeySchema>;
export type TrustRoot = z.infer<typeof trustRootSchema>;

export function fingerprintOf({ logKey, passkey }: TrustRoot): string {
  return sha256Hex(canonicalJson({ v: 1, logKey, passkey }));
}

/** A short code that two people compare before a new passkey is endorsed. */
export function confirmationCode(passkey: Passkey): string {
  const digits = sha256Hex(canonicalJson(passkey)).slice(0, 12).toUpperCase();
  return `${digits.slice(0, 4)}-${digits.slice(4, 8)}-${digits.slice(8)}`;
}
