import * as z from "zod/mini";
import { base64urlSchema, countSchema, hashSchema, idSchema, runIdSchema, timeSchema } from "../fields.ts";
import { labelSchema, namedSchema } from "./common.ts";

const addressSchema = z.string().check(z.trim(), z.minLength(1), z.maxLength(2048));

/** How the newest attempt ended. `gone`: the receiver said that the address no longer exists, so it was erased. */
export const deliverySchema = z.object({
  state: z.enum(["untried", "delivered", "failing", "gone"]),
  at: z.nullable(timeSchema),
  problem: z.nullable(z.string()),
});

/** `GET /v1/push-key`: the VAPID public key to subscribe with. */
export const pushKeySchema = z.object({ publicKey: base64urlSchema });

/** `POST /v1/devices`: a browser's push subscription. */
export const deviceInputSchema = z.strictObject({
  label: labelSchema,
  endpoint: addressSchema,
  keys: z.strictObject({ p256dh: z.string().check(z.maxLength(100)), auth: z.string().check(z.maxLength(100)) }),
  /** The device that this browser was before its subscription changed. */
  replaces: z.optional(idSchema),
});

/** `GET /v1/devices`, one's own; `DELETE /v1/devices/{id}`; `POST /v1/devices/{id}/test` */
export const deviceSchema = z.object({
  id: idSchema,
  label: z.string(),
  /** SHA-256 of the endpoint, by which a browser knows itself in the list. */
  endpointHash: hashSchema,
  createdAt: timeSchema,
  delivery: deliverySchema,
});

export const channelKindSchema = z.enum(["ntfy", "slack", "webhook"]);

/** `POST /v1/channels`. `token` is an ntfy access token. */
export const channelInputSchema = z.strictObject({
  kind: channelKindSchema,
  label: labelSchema,
  url: addressSchema,
  token: z.optional(
    z.string().check(z.trim(), z.maxLength(500), z.regex(/^[!-~]*$/, "must not have spaces or accented letters in it")),
  ),
});

/** `GET /v1/channels`; `DELETE /v1/channels/{id}`; `POST /v1/channels/{id}/test`. Only the host is ever shown. */
export const channelSchema = z.object({
  id: idSchema,
  kind: channelKindSchema,
  label: z.string(),
  host: z.string(),
  createdAt: timeSchema,
  delivery: deliverySchema,
});

/** A webhook's signing secret is shown this once. */
export const newChannelSchema = z.extend(channelSchema, { secret: z.nullable(z.string()) });

const eventEnvelope = { v: z.literal(1), timestamp: timeSchema };

const requestNamed = { id: idSchema, server: z.string(), tool: z.string(), url: z.string(), expiresAt: timeSchema };

const runNamed = z.object({
  id: runIdSchema,
  url: z.string(),
  repository: z.nullable(z.string()),
  branch: z.nullable(z.string()),
  jobUrl: z.nullable(z.string()),
});

const announcement = z.object({
  agent: namedSchema,
  url: z.string(),
  /** Requests that this event announces. `requests` lists the first hundred. */
  count: countSchema,
  /** All of this agent's pending requests, those announced before included. */
  waiting: countSchema,
  requests: z.array(z.object(requestNamed)),
});

/** The body of a webhook, and what every other notification is worded from. It never holds arguments. */
export const notificationEventSchema = z.discriminatedUnion("type", [
  z.object({ ...eventEnvelope, type: z.literal("request.opened"), data: announcement }),
  z.object({ ...eventEnvelope, type: z.literal("run.blocked"), data: z.extend(announcement, { run: runNamed }) }),
  z.object({
    ...eventEnvelope,
    /** Only webhooks get these. */
    type: z.enum(["request.approved", "request.used", "request.denied", "request.expired", "request.released"]),
    data: z.object({
      agent: namedSchema,
      url: z.string(),
      request: z.object({ ...requestNamed, callHash: hashSchema }),
      run: z.nullable(runNamed),
      /** A caller was waiting, so it goes on by itself. */
      callerWaiting: z.boolean(),
    }),
  }),
  z.object({
    ...eventEnvelope,
    type: z.literal("mandate.expiring"),
    data: z.object({
      agent: namedSchema,
      /** Those that share its signature, itself included. */
      agentCount: z.optional(countSchema),
      url: z.string(),
      version: countSchema,
      expiresAt: timeSchema,
    }),
  }),
  z.object({
    ...eventEnvelope,
    type: z.literal("mandate.proposed"),
    data: z.object({ url: z.string(), name: z.string(), agentCount: countSchema, proposedBy: namedSchema }),
  }),
  z.object({ ...eventEnvelope, type: z.literal("log.rolled_back"), data: z.object({ url: z.string() }) }),
  z.object({ ...eventEnvelope, type: z.literal("test"), data: z.object({ url: z.string() }) }),
]);

/** What the service worker receives. It closes any earlier notification with the same `tag`. */
export interface PushMessage {
  v: 1;
  title: string;
  body: string;
  path: string;
  tag: string;
}

export type Delivery = z.infer<typeof deliverySchema>;
export type PushKey = z.infer<typeof pushKeySchema>;
export type DeviceInput = z.infer<typeof deviceInputSchema>;
export type Device = z.infer<typeof deviceSchema>;
export type ChannelKind = z.infer<typeof channelKindSchema>;
export type Channel = z.infer<typeof channelSchema>;
export type NewChannel = z.infer<typeof newChannelSchema>;
export type NotificationEvent = z.infer<typeof notificationEventSchema>;
export type Announcement = z.infer<typeof announcement>;
export type NamedRun = z.infer<typeof runNamed>;
export type RequestEvent = Extract<NotificationEvent, { data: { request: object } }>;
/** An event that people are told of. */
export type News = Exclude<NotificationEvent, RequestEvent>;
