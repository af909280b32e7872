import { hash, randomBytes as nodeRandomBytes } from "node:crypto";

export { randomUUID } from "node:crypto";

export function sha256(data: Uint8Array | string): Uint8Array {
  // Quicker than asking for a buffer, since this one comes from the shared pool.
  return Buffer.from(hash("sha256", data, "binary"), "binary");
}

export function sha256Hex(data: Uint8Array | string): string {
  return hash("sha256", data, "hex");
}

export function randomBytes(length: number): Uint8Array {
  return nodeRandomBytes(length);
}

export function utf8Length(text: string): number {
  return Buffer.byteLength(text);
}

export function utf8Bytes(text: string): Uint8Array {
  return Buffer.from(text);
}

export function encodeBytes(bytes: Uint8Array, encoding: "base64" | "base64url" | "hex"): string {
  return (Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes)).toString(encoding);
}

/** Gives `undefined` unless the text is the one spelling of its bytes. */
export function decodeBytes(text: string, encoding: "base64" | "base64url" | "hex"): Uint8Array | undefined {
  const bytes = Buffer.from(text, encoding);
  return bytes.toString(encoding) === text ? bytes : undefined;
}
