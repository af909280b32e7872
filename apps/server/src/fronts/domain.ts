import { once } from "node:events";
import { createServer as createHttpServer, type Server as HttpServer } from "node:http";
import { isIP, type Server } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { domainToASCII } from "node:url";
import { SaysoError, visibleText } from "@sayso/protocol";
import { portIn, settingIn } from "../config.ts";
import type { RunningServer } from "../server.ts";
import { LETS_ENCRYPT, type Order, obtainCertificate } from "./acme.ts";
import { CertificateStore } from "./certificate-store.ts";
import type { CloseFront, Front } from "./front.ts";
import { keepRenewed } from "./renewal.ts";

const CHALLENGE_PATH = "/.well-known/acme-challenge/";

interface Site {
  name: string;
  directoryUrl: string;
  httpPort: number;
  httpsPort: number;
}

function readName(typed: string): string {
  const bare = typed.trim().replace(/^https?:\/\/|\.?\/?$/gi, "");
  const name = /[/?#\\]/.test(bare) ? "" : domainToASCII(bare);
  if (/^([a-z0-9-]+\.)+[a-z0-9-]+$/.test(name) && !isIP(name)) return name;
  throw new SaysoError(
    "invalid_configuration",
    `--domain takes a name in public DNS, such as sayso.example.com, with no port or path, not "${visibleText(typed)}".`,
  );
}

/** The service itself on ports 80 and 443, with a certificate that it gets and renews. */
export function domainFront(typedName: string, env: NodeJS.ProcessEnv): Front {
  const site: Site = {
    name: readName(typedName),
    directoryUrl: settingIn(env, "SAYSO_ACME_DIRECTORY") ?? LETS_ENCRYPT,
    httpPort: portIn(env, "SAYSO_HTTP_PORT") ?? 80,
    httpsPort: portIn(env, "SAYSO_HTTPS_PORT") ?? 443,
  };
  // Set by hand only where a router forwards another port to the one that Sayso listens on.
  const publicUrl = settingIn(env, "SAYSO_PUBLIC_URL") ?? `https://${site.name}:${site.httpsPort}`;
  if (!URL.canParse(publicUrl) || new URL(publicUrl).hostname !== site.name) {
    throw new SaysoError("invalid_configuration", `SAYSO_PUBLIC_URL is not at ${site.name}. Unset it, or change it.`);
  }
  return { env: { SAYSO_PUBLIC_URL: publicUrl }, open: (server) => openSite(site, server) };
}

function challengeServer(challenges: Map<string, string>, publicUrl: string): HttpServer {
  return createHttpServer({ requestTimeout: 10_000 }, ({ url = "" }, response) => {
    const answer = url.startsWith(CHALLENGE_PATH) && challenges.get(url.slice(CHALLENGE_PATH.length));
    if (answer) response.writeHead(200, { "content-type": "text/plain" }).end(answer);
    else response.writeHead(301, { location: publicUrl + (url.startsWith("/") ? url : "/") }).end();
  });
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen({ port, backlog: 4096 }), "listening");
  } catch (cause) {
    const problem =
      (cause as NodeJS.ErrnoException).code === "EACCES"
        ? `is not open to this user. Use the systemd unit, or run: sudo sysctl net.ipv4.ip_unprivileged_port_start=${port}`
        : "is in use. Stop the program that has it, or leave out --domain and put Sayso behind that program.";
    throw new SaysoError("certificate_failed", `--domain needs port ${port}, which ${problem}`, { cause });
  }
}

async function openSite(site: Site, { app, service: { config, logger } }: RunningServer): Promise<CloseFront> {
  const { name, directoryUrl } = site;
  const store = new CertificateStore(config.dataDir, directoryUrl);
  const order: Order = { name, directoryUrl, store, challenges: new Map() };
  const plain = challengeServer(order.challenges, config.publicUrl);
  // The app's own server takes the decrypted socket, so it sees the caller's address and applies all its limits.
  const secure = createTlsServer({ noDelay: true, handshakeTimeout: 10_000 }, (socket) =>
    app.server.emit("connection", socket),
  );
  secure.on("tlsClientError", (_error, socket) => socket.destroy());
  const stopping = new AbortController();
  const close = async (): Promise<void> => {
    stopping.abort();
    plain.close().closeAllConnections();
    secure.close();
  };
  try {
    // Both ports first, since every failed order counts against the authority's rate limit.
    await listen(plain, site.httpPort);
    await listen(secure, site.httpsPort);
    const certificate = store.certificate(name) ?? (await obtainCertificate(order));
    secure.setSecureContext(certificate);
    void keepRenewed(certificate, {
      order,
      logger,
      signal: stopping.signal,
      use: (next) => secure.setSecureContext(next),
    });
    return close;
  } catch (error) {
    await close();
    throw error;
  }
}
