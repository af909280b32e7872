import { canonicalJson, decodeUtf8, type Json, parseJson } from "@sayso/protocol";
import type * as z from "zod/mini";
import type { App } from "./app-type.ts";
import { readInput } from "./problems.ts";

export function parseBody(body: Uint8Array): Json {
  return body.length === 0 ? {} : parseJson(decodeUtf8(body));
}

/**
 * Replaces Fastify's JSON handling, which would round numbers and refuse keys such as `__proto__`. An agent's body is
 * left as bytes, for its route to read in the agent's turn.
 */
export function useExactJson(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, (request, body: Buffer, done) => {
    let value: Json | Buffer;
    try {
      value = request.agent ? body : parseBody(body);
    } catch (error) {
      return done(error as Error);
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
