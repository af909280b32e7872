import * as z from "zod/mini";
import { encodeBytes, sha256 } from "./bytes.ts";
import {
  base64urlSchema,
  conform,
  countSchema,
  hashSchema,
  idSchema,
  jsonObjectSchema,
  requireVersion1,
  timeSchema,
} from "./fields.ts";
import { parseJson } from "./json/parse.ts";
import { LIMITS } from "./limits.ts";
import { grantSchema } from "./roles.ts";
import { passkeySchema } from "./trust.ts";

const envelope = {
  v: z.literal(1),
  /** The root under which it is signed, so that it means nothing to another service. */
  fingerprint: hashSchema,
  origin: z.string(),
  nonce: z.string(),
  issuedAt: timeSchema,
  /** The last moment at which the service may accept the signature. */
  expiresAt: timeSchema,
};

export const statementSchema = z.discriminatedUnion("type", [
  z.strictObject({
    ...envelope,
    type: z.literal("mandate"),
    content: z.strictObject({
      agentId: idSchema,
      agentName: z.string(),
      /** Counts from 1 for each agent, without gaps. */
      version: countSchema,
      mandate: jsonObjectSchema,
    }),
  }),
  z.strictObject({
    ...envelope,
    type: z.literal("approval"),
    content: z.strictObject({
      requests: z.array(
        z.strictObject({
          id: idSchema,
          agentId: idSchema,
          callHash: hashSchema,
          /** The call that is to run in place of the one asked for. */
          editedCallHash: z.optional(hashSchema),
        }),
      ),
      /** Counted from the signature that completes the quorum; the shortest among the signers applies. */
      usableForSeconds: z.int().check(z.gte(1), z.lte(LIMITS.longestApprovalSeconds)),
    }),
  }),
  z.strictObject({
    ...envelope,
    type: z.literal("passkey"),
    content: z.strictObject({
      passkey: passkeySchema,
      /** Present for a new person, whom only an admin can bring in. Otherwise people endorse their own passkeys. */
      newPerson: z.optional(z.strictObject({ name: z.string(), grant: grantSchema })),
    }),
  }),
  z.strictObject({
    ...envelope,
    type: z.literal("role"),
    content: z.strictObject({ personId: idSchema, personName: z.string(), grant: grantSchema }),
  }),
  z.strictObject({
    ...envelope,
    type: z.literal("unfreeze"),
    /** `null` lifts the freeze on all agents. */
    content: z.strictObject({ agentId: z.nullable(idSchema) }),
  }),
  z.strictObject({
    ...envelope,
    type: z.literal("restore"),
    /** An admin acknowledges that the log went back to this tree (root in base64) when a backup was restored. */
    content: z.strictObject({ treeSize: countSchema, treeRoot: z.string(), restoredAt: timeSchema }),
  }),
]);

/** The exact bytes that an authenticator signed and returned. */
export const assertionSchema = z.strictObject({
  credentialId: base64urlSchema,
  authenticatorData: base64urlSchema,
  clientDataJSON: base64urlSchema,
  signature: base64urlSchema,
});

export type Statement = z.infer<typeof statementSchema>;
export type StatementType = Statement["type"];
export type StatementOf<Type extends StatementType> = Extract<Statement, { type: Type }>;
export type Assertion = z.infer<typeof assertionSchema>;

export function parseStatement(text: string): Statement {
  const value = parseJson(text);
  requireVersion1(value, "The statement");
  return conform(statementSchema, value, "invalid_statement", "The statement");
}

/** The WebAuthn challenge, in base64url. The same digest in hex is the hash by which entries name a statement. */
export function challengeOf(statementText: string): string {
  return encodeBytes(sha256(statementText), "base64url");
}
