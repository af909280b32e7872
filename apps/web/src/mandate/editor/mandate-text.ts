import { type Mandate, parseMandateText } from "@sayso/mandate";
import { type Fault, SaysoError } from "@sayso/protocol";

export function faultsOf(error: unknown): Fault[] {
  return (error instanceof SaysoError && error.faults) || [{ path: [], message: (error as Error).message }];
}

export function readText(text: string): { mandate: Mandate | undefined; faults: Fault[] } {
  try {
    return { mandate: parseMandateText(text), faults: [] };
  } catch (error) {
    return { mandate: undefined, faults: faultsOf(error) };
  }
}
