import { encodeBytes, randomBytes, randomUUID } from "#platform";

export { decodeBytes, encodeBytes, randomBytes, sha256, sha256Hex, utf8Bytes, utf8Length } from "#platform";

export function concatBytes(...parts: Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** An unguessable id such as `req_1f0c…`, safe in URLs and file names. */
export function randomId(prefix: string): string {
  return `${prefix}_${encodeBytes(randomBytes(12), "hex")}`;
}

/** 256 random bits, for keys, links and sign-ins. */
export function randomToken(): string {
  return encodeBytes(randomBytes(32), "base64url");
}

/** A fresh nonce for a call. It starts with the time, so that the service's index of nonces grows at one end. */
export function newNonce(): string {
  return `${Date.now().toString(36)}-${randomUUID()}`;
}
