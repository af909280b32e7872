import cookie from "@fastify/cookie";
import rateLimit from "@fastify/rate-limit";
import websocket from "@fastify/websocket";
import { LIMITS, SaysoError } from "@sayso/protocol";
import fastify from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { FEATURES } from "./features.ts";
import { useAccessRules } from "./http/access.ts";
import type { App } from "./http/app-type.ts";
import { useExactJson } from "./http/exact-json.ts";
import { useIdempotencyKeys } from "./http/idempotency.ts";
import { useOpenApi } from "./http/openapi.ts";
import { nothingHere, sendProblem, toProblem } from "./http/problems.ts";
import { useSecurityHeaders } from "./http/security-headers.ts";
import { useUploadQuota } from "./http/uploads.ts";
import { serveWebApp } from "./http/web-app.ts";
import type { Service } from "./service.ts";
import type { Stores } from "./stores/stores.ts";

/** Routes that carry a call or a mandate raise this for themselves. */
const ORDINARY_BODY_BYTES = 256 * 1024;

export async function buildApp(service: Service<Stores>, webFolder: string): Promise<App> {
  const { config, logger } = service;
  const app: App = fastify({
    bodyLimit: ORDINARY_BODY_BYTES,
    trustProxy: config.trustedProxies.length > 0 && config.trustedProxies,
    // Bounds the upload alone, not the wait that follows it.
    requestTimeout: 120_000,
    return503OnClosing: false,
    routerOptions: { maxParamLength: 1400 },
    frameworkErrors: (error, _request, reply) => void sendProblem(reply, toProblem(error, logger)),
  }).withTypeProvider<ZodTypeProvider>();

  useExactJson(app);
  useUploadQuota(app, service);
  useSecurityHeaders(app, config.publicUrl);
  app.setErrorHandler((error, request, reply) =>
    sendProblem(reply, toProblem(service.health.storageFailure(error) ?? error, logger, request)),
  );
  app.setNotFoundHandler((_request, reply) => {
    reply.header("cache-control", "no-store");
    sendProblem(reply, toProblem(nothingHere(), logger));
  });
  await app.register(cookie, { hook: false });
  await app.register(websocket, {
    options: { maxPayload: LIMITS.messageBytes },
    errorHandler: (_error, socket) => socket.close(),
    preClose(done) {
      for (const socket of this.websocketServer.clients) socket.close(1012, "The service is stopping.");
      done();
    },
  });
  await app.register(rateLimit, {
    global: false,
    errorResponseBuilder: (_request, { max, after }) =>
      new SaysoError(
        "rate_limited",
        `This address made more than ${max} such requests a minute. Try again in ${after}.`,
      ),
  });
  useAccessRules(app, service);
  useIdempotencyKeys(app);
  await useOpenApi(app, config.publicUrl);
  for (const addFeature of FEATURES) await addFeature(app, service);
  await serveWebApp(app, service, webFolder);
  return app;
}
