import { existsSync, renameSync, writeFileSync } from "node:fs";
import { SaysoError } from "@sayso/protocol";
import { readCheckpoint } from "./inputs.ts";

export function keptCheckpoint(file: string | undefined): string | undefined {
  return file !== undefined && existsSync(file) ? readCheckpoint(file) : undefined;
}

/** The file holds a whole checkpoint at every moment. */
export function keepCheckpoint(file: string, checkpoint: string): void {
  const draft = `${file}.${process.pid}.new`;
  try {
    writeFileSync(draft, checkpoint, { flush: true });
    renameSync(draft, file);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new SaysoError("file_unwritable", `The log holds, but its checkpoint cannot be kept in ${file} (${code}).`, {
      cause,
    });
  }
}
