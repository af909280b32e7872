import { canonicalJson, decodeUtf8, type Json, parseJson } from "@sayso/protocol";
import type * as z from "zod/mini";
import { turnFor } from "../core/decisions/pacing.ts";
import type { Service } from "../service.ts";
import type { App } from "./app-type.ts";
import { readInput } from "./problems.ts";

/** Replaces Fastify's JSON handling, which would round numbers and refuse keys such as `__proto__`. */
export function useExactJson(app: App, service: Service): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, (request, body: Buffer, done) => {
    const read = (): Json => (body.length === 0 ? {} : parseJson(decodeUtf8(body)));
    let value: Json;
    try {
      const turn = request.agent && turnFor(service, request.agent.id, body.length);
      // Fastify waits for a promise that a parser returns.
      if (turn) return turn.then(read);
      value = read();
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
