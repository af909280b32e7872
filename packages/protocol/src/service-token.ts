import * as z from "zod/mini";
import { randomToken, sha256Hex } from "./bytes.ts";

/** Law 4: none of these lets an agent do more. */
export const tokenScopeSchema = z.enum(["audit", "propose", "create-agents", "freeze"]);

export type TokenScope = z.infer<typeof tokenScopeSchema>;

export const TOKEN_PREFIX = "sayso-token1.";

export function isServiceToken(text: string): boolean {
  return /^sayso-token1\.[\w-]{43}$/.test(text);
}

/** It is made where the passkey is, which signs its hash. So a lost reply cannot lose it. */
export function newServiceToken(): { token: string; tokenHash: string } {
  const token = TOKEN_PREFIX + randomToken();
  return { token, tokenHash: sha256Hex(token) };
}
