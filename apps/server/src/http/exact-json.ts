import { CanonicalText, canonicalJson, decodeUtf8, type Json, type JsonObject, parseJson } from "@sayso/protocol";
import type * as z from "zod/mini";
import type { App } from "./app-type.ts";
import { readInput } from "./problems.ts";

/** Replaces Fastify's JSON handling, which would round numbers and refuse keys such as `__proto__`. */
export function useExactJson(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, (_request, body: Buffer, done) => {
    let value: Json;
    try {
      value = body.length === 0 ? {} : parseJson(decodeUtf8(body));
    } catch (error) {
      done(error as Error);
      return;
    }
    done(null, value);
  });
  app.setValidatorCompiler<z.ZodMiniType>(({ schema }) => (input) => {
    try {
      return { value: readInput(schema, input ?? {}) };
    } catch (error) {
      return { error: error as Error };
    }
  });
  app.setSerializerCompiler(() => (answer) => canonicalJson(answer));
}

/** A stored canonical text as a member of an answer, which is then written out without being parsed. */
export function storedObject(text: string): JsonObject {
  return new CanonicalText(text) as unknown as JsonObject;
}
