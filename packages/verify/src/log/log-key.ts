import { concatBytes, decodeBytes, encodeBytes, SaysoError, sha256, utf8Bytes } from "@sayso/protocol";
import { ed25519Check } from "#ed25519";
import type { SignatureCheck } from "../signature/check.ts";

const ED25519_TYPE = 1;
const ED25519_SPKI_PREFIX = Uint8Array.of(0x30, 0x2a, 0x30, 0x05, 0x06, 0x03, 0x2b, 0x65, 0x70, 0x03, 0x21, 0x00);

/** A C2SP signed-note verifier key. */
export interface LogKey {
  text: string;
  name: string;
  id: Uint8Array;
  check: SignatureCheck;
}

export function logKeyOf(name: string, publicKey: Uint8Array): LogKey {
  const typed = concatBytes(Uint8Array.of(ED25519_TYPE), publicKey);
  const id = sha256(concatBytes(utf8Bytes(`${name}\n`), typed)).subarray(0, 4);
  return {
    text: `${name}+${encodeBytes(id, "hex")}+${encodeBytes(typed, "base64")}`,
    name,
    id,
    check: ed25519Check(concatBytes(ED25519_SPKI_PREFIX, publicKey)),
  };
}

export function parseLogKey(text: string): LogKey {
  const [, name, encoded = ""] = /^([^+\s]+)\+[0-9a-f]{8}\+(.+)$/.exec(text) ?? [];
  const typed = decodeBytes(encoded, "base64");
  const key = name && typed?.length === 33 ? logKeyOf(name, typed.subarray(1)) : undefined;
  if (key?.text !== text) throw new SaysoError("invalid_log_key", "The log key is not an Ed25519 verifier key.");
  return key;
}
