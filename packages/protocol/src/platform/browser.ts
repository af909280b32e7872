import { sha256 as nobleSha256 } from "@noble/hashes/sha2.js";
import { base64, base64urlnopad, hex } from "@scure/base";

const coders = { base64, base64url: base64urlnopad, hex };

export function sha256(data: Uint8Array | string): Uint8Array {
  return nobleSha256(typeof data === "string" ? utf8Bytes(data) : data);
}

export function sha256Hex(data: Uint8Array | string): string {
  return hex.encode(sha256(data));
}

export function randomBytes(length: number): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(length));
}

export function utf8Length(text: string): number {
  return utf8Bytes(text).length;
}

export function utf8Bytes(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function encodeBytes(bytes: Uint8Array, encoding: keyof typeof coders): string {
  return coders[encoding].encode(bytes);
}

/** Gives `undefined` unless the text is the one spelling of its bytes. */
export function decodeBytes(text: string, encoding: keyof typeof coders): Uint8Array | undefined {
  try {
    const bytes = coders[encoding].decode(text);
    return coders[encoding].encode(bytes) === text ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function randomUUID(): string {
  return crypto.randomUUID();
}
