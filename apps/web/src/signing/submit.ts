import { sha256Hex } from "@sayso/protocol";
import type { Draft, Signed } from "@sayso/protocol/api";
import { api, hasCode, isSilence } from "../api/index.ts";

/** Where the log has this statement, or `undefined` if it was never signed. */
export async function findSigned({ statement }: Draft): Promise<Signed | undefined> {
  try {
    return await api.get<Signed>(`/v1/statements/${sha256Hex(statement)}`);
  } catch (error) {
    if (hasCode(error, "not_found")) return undefined;
    throw error;
  }
}

/** Hands in a signature. A restart makes the service forget drafts and answers, so the log has the last word. */
export async function submitSignature(draft: Draft, response: object): Promise<Signed> {
  try {
    return await api.post<Signed>(`/v1/statements/${draft.id}/signature`, { response });
  } catch (error) {
    const isExpired = hasCode(error, "statement_expired");
    if (!isExpired && !isSilence(error)) throw error;
    const signed = await findSigned(draft).catch((cause) => Promise.reject(isExpired ? cause : error));
    if (signed) return signed;
    throw isExpired ? new Error("That took too long, so nothing was signed. Try again.") : error;
  }
}
