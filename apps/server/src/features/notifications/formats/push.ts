import { ECDH } from "node:crypto";
import { SaysoError } from "@sayso/protocol";
import type { DeviceInput, News, PushMessage } from "@sayso/protocol/api";
import webPush from "web-push";
import type { Outgoing } from "../../../network/post.ts";
import type { Destination, PushKeyRow } from "../../../stores/destinations.ts";
import { vapidAuthorization } from "./vapid.ts";
import { wordingOf } from "./wording.ts";

const KEPT_SECONDS = 24 * 3600;

export function checkSubscriptionKeys({ p256dh, auth }: DeviceInput["keys"]): void {
  const refusal = new SaysoError("invalid_input", "keys must hold a P-256 point and a 16-byte secret, in base64url.");
  const point = Buffer.from(p256dh, "base64url");
  if (point.length !== 65 || Buffer.from(auth, "base64url").length !== 16) throw refusal;
  try {
    ECDH.convertKey(point, "prime256v1");
  } catch {
    throw refusal;
  }
}

/** Encrypted to the browser (RFC 8291) and signed with the service's key (RFC 8292). */
export function pushMessage(device: Destination, event: News, key: PushKeyRow, publicUrl: string): Outgoing {
  // That a run is blocked replaces the news of its requests.
  const kind = event.type === "run.blocked" ? "request.opened" : event.type;
  const message: PushMessage = {
    v: 1,
    ...wordingOf(event),
    // A path, since the device may know the service by an earlier address.
    path: event.data.url.slice(new URL(event.data.url).origin.length),
    tag: "agent" in event.data ? `${kind}:${event.data.agent.id}` : event.type,
  };
  const { headers, body } = webPush.generateRequestDetails(
    { endpoint: device.url, keys: { p256dh: device.publicKey ?? "", auth: device.secret ?? "" } },
    JSON.stringify(message),
    {
      TTL: KEPT_SECONDS,
      urgency: event.type.startsWith("mandate.") ? "normal" : "high",
      // A phone that was off gets only the newest push about each agent.
      topic: "requests" in event.data ? event.data.agent.id.slice(-24) : undefined,
    },
  );
  const url = new URL(device.url);
  const authorization = vapidAuthorization(url.origin, key, publicUrl);
  return { url, reach: "public", headers: { ...headers, Authorization: authorization }, body };
}
