import swagger from "@fastify/swagger";
import { callSchema, jsonObjectSchema, problemSchema, uncheckedCallSchema } from "@sayso/protocol";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import * as z from "zod/mini";
import { SIGN_IN_COOKIE } from "./access.ts";
import type { App } from "./app-type.ts";

const refusal = { description: "A refusal", content: { "application/problem+json": { schema: problemSchema } } };

// These pass their input through untouched, so zod cannot tell their shape.
z.globalRegistry.add(jsonObjectSchema, { type: "object" });
const { $schema: _, ...callShape } = z.toJSONSchema(callSchema, { unrepresentable: "any" });
z.globalRegistry.add(uncheckedCallSchema, callShape);

/** Describes the routes registered after it, from the schemas that check them. */
export async function useOpenApi(app: App, publicUrl: string): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Sayso", version: "1", license: { name: "MIT", identifier: "MIT" } },
      servers: [{ url: publicUrl }],
      components: {
        securitySchemes: {
          agentKey: { type: "http", scheme: "bearer" },
          serviceToken: { type: "http", scheme: "bearer" },
          signIn: { type: "apiKey", in: "cookie", name: SIGN_IN_COOKIE },
        },
      },
    },
    transform(route) {
      const response = { ...(route.schema?.response as object), default: refusal };
      // The WebSocket plugin hides its routes.
      const hide = route.schema?.hide && !route.route.websocket;
      return jsonSchemaTransform({ ...route, schema: { ...route.schema, response, hide } });
    },
  });
  app.get("/openapi.json", { config: { access: "public" }, schema: { summary: "This description" } }, () =>
    app.swagger(),
  );
}
