// Let's Encrypt's test authority and its DNS server, on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { freePort, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { expect, onTestFinished } from "vitest";
import { makeCertificate } from "../src/certificate.ts";

export const NAME = "sayso.test";

export async function startPebble({ validSeconds = 90 * 86_400, inDns = true } = {}) {
  const [port, managementPort, dnsPort, dnsManagementPort, httpPort, httpsPort] = await Promise.all(
    Array.from({ length: 6 }, freePort),
  );
  const cwd = scratchFolder();
  const { key, cert, authority } = await makeCertificate("localhost");
  const pebble = {
    listenAddress: `127.0.0.1:${port}`,
    managementListenAddress: `127.0.0.1:${managementPort}`,
    certificate: "cert",
    privateKey: "key",
    httpPort,
    certificateValidityPeriod: validSeconds,
  };
  for (const [file, content] of Object.entries({ key, cert, authority, config: JSON.stringify({ pebble }) })) {
    writeFileSync(join(cwd, file), content);
  }
  const env = scratchEnvironment({ PEBBLE_VA_NOSLEEP: "1", PEBBLE_AUTHZREUSE: "0" });
  const start = (program, args) => {
    const child = spawn(program, args, { cwd, env, stdio: "ignore" });
    onTestFinished(() => void child.kill());
    return child;
  };
  start("pebble-challtestsrv", [
    ...["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6=", `-defaultIPv4=${inDns ? "127.0.0.1" : ""}`],
    ...[`-dns01=127.0.0.1:${dnsPort}`, `-management=127.0.0.1:${dnsManagementPort}`],
  ]);
  const child = start("pebble", ["-config", "config", "-dnsserver", `127.0.0.1:${dnsPort}`]);

  const root = async () =>
    text((await once(get(`https://localhost:${managementPort}/roots/0`, { ca: authority }), "response"))[0]);
  await expect.poll(root).toContain("CERTIFICATE");
  await expect.poll(() => fetch(`http://127.0.0.1:${dnsManagementPort}`)).toBeDefined();
  return {
    root: await root(),
    httpPort,
    httpsPort,
    stop: () => child.kill() && once(child, "exit"),
    env: {
      NODE_EXTRA_CA_CERTS: join(cwd, "authority"),
      SAYSO_ACME_DIRECTORY: `https://localhost:${port}/dir`,
      SAYSO_HTTP_PORT: String(httpPort),
      SAYSO_HTTPS_PORT: String(httpsPort),
    },
  };
}
