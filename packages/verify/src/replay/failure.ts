import { SaysoError } from "@sayso/protocol";

export interface Place {
  /** The log index of the first bad entry. */
  index?: number;
  /** Counted from 1, in an export. */
  line?: number;
}

/** A refusal that can say where in the file it arose. */
export class BadEntry extends SaysoError {
  readonly place: Place;

  constructor(cause: SaysoError, place: Place) {
    super(cause.code, cause.message, { cause });
    this.place = place;
  }
}

/** Gives a refusal its place, unless it knows a better one. */
export function placed(error: unknown, place: Place): unknown {
  return error instanceof SaysoError && !(error instanceof BadEntry) ? new BadEntry(error, place) : error;
}
