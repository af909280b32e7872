import { type CompiledMandate, compileMandate, readMandate } from "@sayso/mandate";
import { parseJson } from "@sayso/protocol";
import { LRUCache } from "lru-cache";

/** By text, so that agents with the same mandate share it, and a freeze does not have it read again. */
const compiled = new LRUCache<string, CompiledMandate>({
  maxSize: 16 * 2 ** 20,
  sizeCalculation: (_mandate, document) => document.length,
  memoMethod: (document) => compileMandate(readMandate(parseJson(document))),
});

export function compiledMandate(document: string): CompiledMandate {
  return compiled.memo(document);
}
