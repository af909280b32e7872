import { readFile } from "node:fs/promises";
import { type Mandate, parseMandateText } from "@sayso/mandate";
import { decodeUtf8, SaysoError, visibleText } from "@sayso/protocol";

export function unreadable(path: string, { code }: NodeJS.ErrnoException): SaysoError {
  return new SaysoError("file_unreadable", `Cannot read ${visibleText(path)} (${code}).`);
}

async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    throw unreadable(file, error);
  });
  try {
    return decodeUtf8(bytes);
  } catch {
    throw new SaysoError("invalid_utf8", `${visibleText(file)} is not UTF-8 text. Save it again as UTF-8.`);
  }
}

export async function readMandateFile(file: string): Promise<Mandate> {
  return parseMandateText(await readText(file));
}
