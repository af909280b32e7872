import type { HeldRequest, Refusal } from "./types.ts";

/** A guarded function did not run. */
export class NotExecutedError extends Error implements Refusal {
  override readonly name = "NotExecutedError";
  readonly code: string;
  readonly response: string | undefined;
  readonly request: HeldRequest | undefined;

  constructor({ code, message, response, request }: Refusal) {
    super(message);
    this.code = code;
    this.response = response;
    this.request = request;
  }
}
