import * as z from "zod/mini";
import { base64urlSchema, idSchema, jsonObjectSchema, timeSchema } from "../fields.ts";
import { grantSchema } from "../roles.ts";
import { passkeySchema } from "../trust.ts";
import { labelSchema, namedSchema } from "./common.ts";

const tokenSchema = z.string().check(z.maxLength(200));

/** WebAuthn options and responses, in the JSON forms of WebAuthn Level 3. */
export const webauthnJsonSchema = jsonObjectSchema;

/** `founding` and `recovery` links are printed on the host. The others need an endorsement afterwards. */
export const linkKindSchema = z.enum(["founding", "recovery", "device", "invitation"]);

/** `POST /v1/enrolments/preview` */
export const enrolmentPreviewInputSchema = z.strictObject({ token: tokenSchema });
export const enrolmentPreviewSchema = z.object({
  kind: linkKindSchema,
  personName: z.nullable(z.string()),
  grant: z.nullable(grantSchema),
});

/** `POST /v1/enrolments/options`. `name` is the person's; a device link keeps the name that they have. */
export const enrolmentOptionsInputSchema = z.strictObject({ token: tokenSchema, name: labelSchema });

/** `POST /v1/enrolments` */
export const enrolmentInputSchema = z.strictObject({
  token: tokenSchema,
  name: labelSchema,
  response: webauthnJsonSchema,
  deviceLabel: z.optional(labelSchema),
});

/**
 * It sets a cookie, for which `GET /v1/session` answers `awaiting_endorsement` until the endorsement. A browser that is
 * signed in gets no such cookie, and keeps its own.
 */
export const enrolmentSchema = z.object({
  state: z.enum(["signed_in", "awaiting_endorsement"]),
  passkey: passkeySchema,
});

/** `POST /v1/sessions`, after `POST /v1/sessions/options`. `DELETE /v1/session` signs out. */
export const signInInputSchema = z.strictObject({ response: webauthnJsonSchema });

export const passkeyViewSchema = z.object({
  id: base64urlSchema,
  label: z.string(),
  origin: z.string(),
  createdAt: timeSchema,
  lastUsedAt: z.nullable(timeSchema),
});

/** `GET /v1/people`; `DELETE /v1/people/{id}`; `DELETE /v1/passkeys/{id}` */
export const personSchema = z.extend(namedSchema, {
  grant: grantSchema,
  passkeys: z.array(passkeyViewSchema),
  createdAt: timeSchema,
  removedAt: z.nullable(timeSchema),
});
export const peopleQuerySchema = z.object({ removed: z.optional(z.literal("include")) });

/** `GET /v1/session` */
export const sessionSchema = z.object({
  person: personSchema,
  passkeyId: base64urlSchema,
  allFrozen: z.boolean(),
});

/** `POST /v1/links` */
export const linkInputSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("device") }),
  z.strictObject({ kind: z.literal("invitation"), name: labelSchema, grant: grantSchema }),
]);
export const newLinkSchema = z.object({ id: idSchema, url: z.string(), expiresAt: timeSchema });

/** `GET /v1/links`: open links that this person may endorse or cancel (`DELETE /v1/links/{id}`). */
export const linkSchema = z.object({
  id: idSchema,
  kind: linkKindSchema,
  personName: z.string(),
  grant: z.nullable(grantSchema),
  expiresAt: timeSchema,
  /** The passkey that was made with the link and now awaits endorsement. */
  candidate: z.nullable(z.object({ passkey: passkeySchema, label: z.string() })),
});

export type LinkKind = z.infer<typeof linkKindSchema>;
export type EnrolmentPreview = z.infer<typeof enrolmentPreviewSchema>;
export type EnrolmentInput = z.infer<typeof enrolmentInputSchema>;
export type Enrolment = z.infer<typeof enrolmentSchema>;
export type PasskeyView = z.infer<typeof passkeyViewSchema>;
export type Person = z.infer<typeof personSchema>;
export type Session = z.infer<typeof sessionSchema>;
export type LinkInput = z.infer<typeof linkInputSchema>;
export type NewLink = z.infer<typeof newLinkSchema>;
export type Link = z.infer<typeof linkSchema>;
