import * as z from "zod/mini";
import { timeSchema } from "../fields.ts";
import { tokenScopeSchema } from "../service-token.ts";
import { namedSchema } from "./common.ts";

/** `GET /v1/tokens`, newest first; `POST /v1/tokens/{id}/revoke` */
export const serviceTokenSchema = z.extend(namedSchema, {
  scopes: z.array(tokenScopeSchema),
  createdAt: timeSchema,
  createdBy: namedSchema,
  usableUntil: timeSchema,
  /** To the minute. */
  lastUsedAt: z.nullable(timeSchema),
  revokedAt: z.nullable(timeSchema),
});

export type ServiceToken = z.infer<typeof serviceTokenSchema>;
