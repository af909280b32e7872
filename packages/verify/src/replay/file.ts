import { isJsonObject, parseJson, SaysoError } from "@sayso/protocol";
import { RECEIPT_HEADER } from "../log/receipt.ts";
import { verifyEvidence } from "./evidence.ts";
import { ExportVerifier } from "./export.ts";
import { placed } from "./failure.ts";
import { type Chunks, LARGEST_DOCUMENT_BYTES, type Line, linesOf, tooLarge } from "./lines.ts";
import type { VerifyOptions } from "./options.ts";
import { verifyBareReceipt } from "./receipt.ts";
import type { Report } from "./report.ts";

/** Verifies an export, one decision's evidence or a receipt, whichever the bytes are. Throws unless all of it holds. */
export async function verifyFile(chunks: Chunks, options: VerifyOptions): Promise<Report> {
  const lines = linesOf(chunks);
  try {
    let first = await lines.next();
    while (!first.done && first.value.text.trim() === "") first = await lines.next();
    if (first.done) throw new SaysoError("empty_file", "The file is empty.");
    if (first.value.text === RECEIPT_HEADER) return await verifyBareReceipt(await gather(first.value, lines), options);
    if (beginsEvidence(first.value)) return await verifyEvidence(parseJson(await gather(first.value, lines)), options);
    const verifier = new ExportVerifier(options);
    await verifier.add(first.value);
    for await (const line of lines) await verifier.add(line);
    return await verifier.finish();
  } finally {
    await lines.return(undefined);
  }
}

/** Evidence is one JSON document, on one line or laid out over many. */
function beginsEvidence({ text, number }: Line): boolean {
  if (text.trim() === "{") return true;
  try {
    const value = parseJson(text);
    return isJsonObject(value) && "entries" in value;
  } catch (error) {
    throw placed(error, { line: number });
  }
}

async function gather(first: Line, rest: AsyncIterable<Line>): Promise<string> {
  let text = first.text;
  for await (const line of rest) {
    text += `\n${line.text}`;
    if (text.length > LARGEST_DOCUMENT_BYTES) throw tooLarge();
  }
  return `${text.trimEnd()}\n`;
}
