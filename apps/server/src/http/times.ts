import { isoTime } from "@sayso/protocol";

export function isoTimeOrNull(milliseconds: number | null | undefined): string | null {
  return typeof milliseconds === "number" ? isoTime(milliseconds) : null;
}
