import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { scratchFolder } from "@sayso/testkit";
import { createProxy } from "proxy";
import { generate } from "selfsigned";

const KEYS = { keyType: "ec", algorithm: "sha256" };
/** A range that is kept for documentation. Like the names, it exists only inside the proxy. */
export const ADDRESS = "192.0.2.1";

/** A real outbound proxy with a password, and a private certificate authority, all on loopback. */
export async function companyNetwork() {
  const authority = await generate([{ name: "commonName", value: "Test authority" }], {
    ...KEYS,
    extensions: [{ name: "basicConstraints", cA: true }],
  });
  const authorityFile = join(scratchFolder(), "ca.pem");
  writeFileSync(authorityFile, authority.cert);
  const [sockets, servers, ports, tunnels, upgrades] = [new Set(), [], new Map(), [], []];
  async function listen(server) {
    servers.push(server.on("connection", (socket) => sockets.add(socket.on("error", () => {}))));
    await once(server.listen(0, "127.0.0.1"), "listening");
    return server.address().port;
  }

  const proxy = createProxy();
  proxy.authenticate = (request) => {
    tunnels.push(request.url);
    // Port 0 takes no connection, so an unknown name leads nowhere.
    request.url = `127.0.0.1:${ports.get(request.url) ?? 0}`;
    return request.headers["proxy-authorization"] === `Basic ${btoa("me:p@ss")}`;
  };
  const proxyHost = `127.0.0.1:${await listen(proxy)}`;

  return {
    tunnels,
    upgrades,
    proxyHost,
    env: { HTTPS_PROXY: `http://me:p%40ss@${proxyHost}`, NODE_EXTRA_CA_CERTS: authorityFile },
    /** Puts TLS before a local server, and gives its address as `host`. */
    async publish(url, host, certifiedAs = host) {
      const name = /^[\d.]+$/.test(certifiedAs) ? { type: 7, ip: certifiedAs } : { type: 2, value: certifiedAs };
      const leaf = await generate([{ name: "commonName", value: certifiedAs }], {
        ...KEYS,
        ca: { key: authority.private, cert: authority.cert },
        extensions: [{ name: "subjectAltName", altNames: [name] }],
      });
      const inner = new URL(url);
      const front = createServer({ key: leaf.private, cert: leaf.cert }, (outside) => {
        const inside = connect(Number(inner.port), "127.0.0.1").on("error", () => outside.destroy());
        outside.on("error", () => {}).on("close", () => inside.destroy());
        outside.once("data", (start) => /^upgrade: websocket/im.test(start) && upgrades.push(host));
        outside.pipe(inside).pipe(outside);
      });
      const port = await listen(front);
      ports.set(`${host}:${port}`, port);
      return `https://${host}:${port}${inner.pathname.replace(/\/$/, "")}`;
    },
    close() {
      for (const server of servers) server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
