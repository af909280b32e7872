import type { ClientErrorCode } from "./client-codes.ts";
import type { CommandErrorCode } from "./command-codes.ts";
import type { EvidenceErrorCode } from "./evidence-codes.ts";
import type { ServiceErrorCode } from "./service-codes.ts";

export type ErrorCode = ServiceErrorCode | EvidenceErrorCode | ClientErrorCode | CommandErrorCode;

/** One fault in a document, at a position such as `["rules", 2, "tool"]`. */
export interface Fault {
  path: (string | number)[];
  message: string;
}

/** Every expected failure. Programs read `code`; `message` is for people and never holds a key or an argument. */
export class SaysoError extends Error {
  override readonly name = "SaysoError";
  readonly code: ErrorCode;
  readonly faults: Fault[] | undefined;

  constructor(code: ErrorCode, message: string, options: { cause?: unknown; faults?: Fault[] } = {}) {
    super(message, options);
    this.code = code;
    this.faults = options.faults;
  }
}

/** `["rules", 2, "tool"]` as `rules[2].tool`. */
export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : `${index === 0 ? "" : "."}${String(step)}`))
    .join("");
}
