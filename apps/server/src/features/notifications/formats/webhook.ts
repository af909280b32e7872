import { createHmac, randomBytes } from "node:crypto";
import type { NotificationEvent } from "@sayso/protocol/api";
import type { Outgoing } from "../../../network/post.ts";
import type { Destination } from "../../../stores/destinations.ts";

const SECRET_PREFIX = "whsec_";

export function newWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("base64");
}

/** Signed as Standard Webhooks 1.0 asks. The id is the same in every attempt; the time is the attempt's. */
export function webhookMessage(channel: Destination, event: NotificationEvent, id: string, now: number): Outgoing {
  const body = JSON.stringify(event);
  const timestamp = Math.floor(now / 1000);
  const key = Buffer.from((channel.secret ?? "").slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return {
    url: new URL(channel.url),
    reach: "private",
    headers: {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": timestamp,
      "webhook-signature": `v1,${signature}`,
    },
    body,
  };
}
