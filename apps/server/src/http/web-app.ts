import { readFile } from "node:fs/promises";
import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import { randomToken, SaysoError } from "@sayso/protocol";
import { knownOrigins } from "../core/access/origins.ts";
import type { Service } from "../service.ts";
import type { App } from "./app-type.ts";
import { contentSecurityPolicy } from "./security-headers.ts";

/** Serves the built web app. A missing file is a 404, never the page, so that a stale script fails loudly. */
export async function serveWebApp(app: App, service: Service, webFolder: string): Promise<void> {
  await app.register(fastifyStatic, { root: webFolder, serve: false, cacheControl: false, preCompressed: true });

  app.get("/*", { config: { access: "open" }, schema: { hide: true } }, async (request, reply) => {
    const path = `/${(request.params as { "*": string })["*"]}`;
    if (path.startsWith("/v1/") || path === "/metrics") throw new SaysoError("not_found", "There is no such route.");
    if (/\.\w+$|^\/assets\//.test(path) && path !== "/index.html") {
      const isHashed = path.startsWith("/assets/");
      return reply.header("cache-control", isHashed ? "max-age=31536000, immutable" : "no-cache").sendFile(path);
    }
    const nonce = randomToken();
    const sockets = knownOrigins(service).map((origin) => origin.replace("http", "ws"));
    const page = await readFile(join(webFolder, "index.html"), "utf8");
    return reply
      .header("content-security-policy", contentSecurityPolicy(nonce, sockets))
      .type("text/html; charset=utf-8")
      .send(page.replaceAll("__CSP_NONCE__", nonce));
  });
}
