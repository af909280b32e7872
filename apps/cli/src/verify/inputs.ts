import { createReadStream, readFileSync, statSync } from "node:fs";
import {
  type Call,
  conform,
  decodeUtf8,
  isJsonObject,
  parseJson,
  readCall,
  SaysoError,
  type TrustRoot,
  trustRootSchema,
} from "@sayso/protocol";
import { readCheckpointText } from "@sayso/verify/replay";
import { Progress } from "./progress.ts";

export async function* chunksOf(file: string): AsyncGenerator<Uint8Array> {
  let progress: Progress | undefined;
  try {
    progress = new Progress(process.stderr, file === "-" ? 0 : statSync(file).size);
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      yield chunk;
      progress.advance(chunk.length);
    }
  } catch (cause) {
    throw unreadable(file, cause);
  } finally {
    progress?.clear();
  }
}

/** The checkpoint's own text, a file that holds it, or a JSON file with it under `checkpoint`. */
export function readCheckpoint(argument: string): string {
  return argument.includes("\n") ? readCheckpointText(argument) : readWith(argument, readCheckpointText);
}

export function readCallFile(file: string): Call {
  return readWith(file, (text) => readCall(parseJson(text)));
}

export function readTrustFile(file: string): TrustRoot {
  return readWith(file, (text) => {
    const trust = parseJson(text);
    return conform(trustRootSchema, isJsonObject(trust) && trust.root, "invalid_input", "The answer of /v1/trust");
  });
}

function readWith<Value>(file: string, read: (text: string) => Value): Value {
  try {
    return read(decodeUtf8(readFileSync(file)));
  } catch (cause) {
    throw cause instanceof SaysoError
      ? new SaysoError(cause.code, `${file}: ${cause.message}`)
      : unreadable(file, cause);
  }
}

function unreadable(file: string, cause: unknown): SaysoError {
  return new SaysoError("file_unreadable", `${file} cannot be read: ${(cause as Error).message}.`, { cause });
}
