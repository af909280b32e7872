import { SaysoError, sha256Hex } from "@sayso/protocol";
import * as z from "zod/mini";
import { shuttingDown } from "../../core/scheduling/writer.ts";
import type { App } from "../../http/app-type.ts";
import type { Service } from "../../service.ts";
import { createMetrics } from "./metrics.ts";

const response = { 200: z.object({ status: z.literal("ok") }) };
const OK = { status: "ok" } as const;

export function operationRoutes(app: App, service: Service): void {
  app.get(
    "/healthz",
    { config: { access: "open" }, schema: { summary: "The process is alive", tags: ["Public"], response } },
    () => OK,
  );

  app.get(
    "/readyz",
    { config: { access: "open" }, schema: { summary: "Decisions can be recorded", tags: ["Public"], response } },
    async () => {
      if (service.stopping.aborted) throw shuttingDown();
      const damage = service.health.findDamage();
      if (damage) throw damage;
      // A load balancer sends nothing else to a service that is not ready, so this must find out when storage is back.
      if (service.writer.failure) await service.writer.write(() => service.log.rewriteCheckpoint());
      return OK;
    },
  );

  const { metricsToken } = service.config;
  if (!metricsToken) return;
  const registry = createMetrics(service);
  app.get("/metrics", { config: { access: "public" }, schema: { hide: true } }, async (request, reply) => {
    if (sha256Hex(request.headers.authorization ?? "") !== sha256Hex(`Bearer ${metricsToken}`)) {
      throw new SaysoError("invalid_key", "Send SAYSO_METRICS_TOKEN as a bearer token.");
    }
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
