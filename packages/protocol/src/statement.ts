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
import { tokenScopeSchema } from "./service-token.ts";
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

const mandatedAgent = {
  agentId: idSchema,
  agentName: z.string(),
  /** Counts from 1 for each agent, without gaps. */
  version: countSchema,
};

export const statementSchema = z.discriminatedUnion("type", [
  z.strictObject({
    ...envelope,
    type: z.literal("mandate"),
    content: z.union([
      z.strictObject({ ...mandatedAgent, mandate: jsonObjectSchema }),
      z.strictObject({
        agents: z.array(z.strictObject(mandatedAgent)).check(
          z.minLength(2),
          z.refine((agents) => new Set(agents.map(({ agentId }) => agentId)).size === agents.length),
        ),
        mandate: jsonObjectSchema,
      }),
    ]),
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
    content: z.union([
      z.strictObject({ agentId: z.nullable(idSchema) }),
      z.strictObject({ agentIds: z.array(idSchema).check(z.minLength(2)) }),
    ]),
  }),
  z.strictObject({
    ...envelope,
    type: z.literal("token"),
    content: z.strictObject({
      tokenId: idSchema,
      name: z.string(),
      scopes: z.array(tokenScopeSchema),
      usableUntil: timeSchema,
      tokenHash: hashSchema,
    }),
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

export interface MandatedAgent {
  agentId: string;
  agentName: string;
  version: number;
}

/** The agents that a mandate was signed for, whether one or many. */
export function agentsNamedIn(content: StatementOf<"mandate">["content"]): MandatedAgent[] {
  if ("agents" in content) return content.agents;
  const { agentId, agentName, version } = content;
  return [{ agentId, agentName, version }];
}

/** Whose freezes a statement lifts. `null` is the freeze on all agents. */
export function freezesLiftedBy(content: StatementOf<"unfreeze">["content"]): (string | null)[] {
  return "agentIds" in content ? content.agentIds : [content.agentId];
}

export function parseStatement(text: string): Statement {
  const value = parseJson(text);
  requireVersion1(value, "The statement");
  return conform(statementSchema, value, "invalid_statement", "The statement");
}

/** The WebAuthn challenge, in base64url. The same digest in hex is the hash by which entries name a statement. */
export function challengeOf(statementText: string): string {
  return encodeBytes(sha256(statementText), "base64url");
}
