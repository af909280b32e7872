import { readFile } from "node:fs/promises";
import { type Mandate, parseMandateText } from "@sayso/mandate";
import { decodeUtf8, SaysoError, visibleText } from "@sayso/protocol";

export async function readMandateFile(file: string): Promise<Mandate> {
  return parseMandateText(await readText(file));
}

async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new SaysoError("file_unreadable", `Cannot read ${visibleText(file)} (${code}).`);
  });
  try {
    return decodeUtf8(bytes);
  } catch {
    throw new SaysoError("invalid_utf8", `${visibleText(file)} is not UTF-8 text. Save it again as UTF-8.`);
  }
}
