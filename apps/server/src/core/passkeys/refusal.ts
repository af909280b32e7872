import { SaysoError, visibleText } from "@sayso/protocol";
import { decodeClientDataJSON } from "@simplewebauthn/server/helpers";

export function passkeyRefused(why: string): SaysoError {
  return new SaysoError("passkey_refused", `The passkey was not accepted: ${why}`);
}

/** SimpleWebAuthn throws for most faults, returns `verified: false` for some, and lets framed pages through. */
export async function requireVerified<Result extends { verified: boolean }>(
  clientDataJSON: unknown,
  verify: () => Promise<Result>,
): Promise<Result & { verified: true }> {
  try {
    if (decodeClientDataJSON(clientDataJSON as string).crossOrigin) throw new Error("it was used inside another site.");
    const result = await verify();
    if (!result.verified) throw new Error("its signature is wrong.");
    return result as Result & { verified: true };
  } catch (error) {
    const { message } = error as Error;
    if (/challenge/i.test(message))
      throw passkeyRefused("the prompt was for something else, or is too old. Try again.");
    throw passkeyRefused(
      error instanceof TypeError ? "the response is malformed." : visibleText(message.slice(0, 200)),
    );
  }
}
