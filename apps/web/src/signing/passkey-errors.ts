/** Browsers report a closed prompt, a timeout and a missing passkey alike, on purpose. */
export function wasCancelled(error: unknown): boolean {
  return error instanceof Error && ["NotAllowedError", "AbortError"].includes(error.name);
}
