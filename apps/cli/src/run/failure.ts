import { SaysoError, visibleText } from "@sayso/protocol";
import { exitCodeFor, UNDECIDED } from "../shared/exit-codes.ts";

/** Prints why nothing ran, and gives the exit code, which must differ from the codes of the program itself. */
export function endWithFailure(error: unknown): number {
  const known = error instanceof SaysoError;
  console.error(`sayso: ${known ? `${visibleText(error.message)} (${error.code})` : (error as Error).stack}`);
  return known ? exitCodeFor(error.code) : UNDECIDED;
}
