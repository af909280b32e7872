import webPush from "web-push";
import { isLocalName } from "../../../network/addresses.ts";
import type { PushKeyRow } from "../../../stores/destinations.ts";

const HOUR_MS = 3_600_000;
const VALID_MS = 12 * HOUR_MS;
/** Apple asks that a token be replaced no more than once an hour. */
const REUSED_MS = 6 * HOUR_MS;

const tokens = new Map<string, { header: string; signedAt: number }>();

/** Apple refuses a subject on localhost or a made-up domain, so such a service names the standard in its place. */
export function vapidSubject(publicUrl: string): string {
  return isLocalName(new URL(publicUrl).hostname) ? "https://www.rfc-editor.org/rfc/rfc8292" : publicUrl;
}

/** The `Authorization` header for one push service (RFC 8292). */
export function vapidAuthorization(audience: string, key: PushKeyRow, publicUrl: string): string {
  const now = Date.now();
  for (const [name, { signedAt }] of tokens) if (Math.abs(now - signedAt) >= REUSED_MS) tokens.delete(name);
  const subject = vapidSubject(publicUrl);
  const name = `${audience} ${subject} ${key.publicKey}`;
  const kept = tokens.get(name);
  if (kept) return kept.header;
  const expires = Math.floor((now + VALID_MS) / 1000);
  const header = webPush.getVapidHeaders(audience, subject, key.publicKey, key.privateKey, "aes128gcm", expires);
  tokens.set(name, { header: header.Authorization, signedAt: now });
  return header.Authorization;
}
