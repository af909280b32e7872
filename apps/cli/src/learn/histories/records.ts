import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { decodeUtf8, isJsonObject, type JsonObject, parseJson, SaysoError } from "@sayso/protocol";
import { callLines } from "../../check/calls.ts";
import { unreadable } from "../../shared/mandate-file.ts";

/** The paths in a folder, in order of name. A missing folder is empty. */
export async function pathsBelow(folder: string, { recursive = false } = {}): Promise<string[]> {
  const names = await readdir(folder, { recursive }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
    throw unreadable(folder, error);
  });
  return names.sort().map((name) => join(folder, name));
}

export async function* bytesOf(file: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(file);
  } catch (error) {
    throw unreadable(file, error as NodeJS.ErrnoException);
  }
}

/** The objects of a JSON Lines file. An agent that is killed leaves half a line, so a damaged one is passed over. */
export async function* recordsIn(file: string): AsyncGenerator<JsonObject> {
  for await (const line of callLines(bytesOf(file))) {
    try {
      const record = line && parseJson(decodeUtf8(line).trim());
      if (isJsonObject(record)) yield record;
    } catch (error) {
      if (!(error instanceof SaysoError)) throw error;
    }
  }
}

export function isInside(project: string, folder: string): boolean {
  const path = relative(project, folder);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}
