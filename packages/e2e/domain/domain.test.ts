import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { connect } from "node:tls";
import { freePort, runSayso, ServiceProcess, scratchFolder } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { TestBrowser } from "../src/browser.ts";
import { scanTerminal } from "../src/terminal-qr.ts";
import { NAME, startPebble } from "./pebble.ts";

async function serve(pebble, name = NAME) {
  const service = await ServiceProcess.launch(pebble.env, ["--domain", name]);
  onTestFinished(() => service.stop());
  return service;
}

async function failureOf(env, name = NAME) {
  const own = { SAYSO_PORT: String(await freePort()), SAYSO_DATA_DIR: scratchFolder() };
  const { code, stdout, stderr } = await runSayso(["serve", "--domain", name], { env: { ...own, ...env } });
  expect(code).not.toBe(0);
  expect(stdout).toBe("");
  return stderr;
}

/** Fails unless the name's certificate leads to the authority's root. */
async function servedSerial({ httpsPort, root }) {
  const socket = connect({ host: "127.0.0.1", port: httpsPort, servername: NAME, ca: root });
  await once(socket, "secureConnect");
  const { serialNumber } = socket.getPeerCertificate();
  socket.destroy();
  return serialNumber;
}

async function listen(port, answer?) {
  const server = createServer(answer).listen(port);
  onTestFinished(() => void server.close());
  await once(server, "listening");
}

test("one command gives a phone a code to scan, a first passkey and a live inbox", async () => {
  const pebble = await startPebble();
  const service = await serve(pebble, "https://Sayso.Test/");
  const url = `https://${NAME}:${pebble.httpsPort}`;
  await servedSerial(pebble);
  await expect.poll(() => scanTerminal(service.stdout)).toBe(service.setupLink);
  expect(new URL(service.setupLink).origin).toBe(url);

  const browser = await TestBrowser.launch(["--ignore-certificate-errors"]);
  onTestFinished(() => browser.close());
  const phone = await browser.device(url);
  const owner = await phone.enrolOwner(service);
  const agent = await owner.createAgent("nightly", { name: "Ask", rules: [] });
  await phone.open("/");
  const call = { server: "ops", tool: "deploy", arguments: { to: "the moon" } };
  expect(await agent.decide(call)).toMatchObject({ decision: "pending" });
  await phone.sees("the moon");

  const plain = await fetch(`http://127.0.0.1:${pebble.httpPort}//other.test/a?b`, { redirect: "manual" });
  expect(plain.headers.get("location")).toBe(`${url}//other.test/a?b`);
});

test("a restart uses the private, saved certificate, even with the authority down", async () => {
  const pebble = await startPebble();
  const service = await serve(pebble);
  const serial = await servedSerial(pebble);
  await pebble.stop();
  await service.restart();
  expect(await servedSerial(pebble)).toBe(serial);
  const folder = join(service.dataDir, "certificates");
  const modes = readdirSync(folder, { recursive: true }).map((path) => statSync(join(folder, path)).mode & 0o777);
  expect(modes.sort()).toEqual([0o600, 0o600, 0o700]);
});

test("the certificate is renewed while the service runs, and a failed renewal is logged", async () => {
  const pebble = await startPebble({ validSeconds: 15 });
  const service = await serve(pebble);
  const first = await servedSerial(pebble);
  await expect.poll(() => service.stderr).toContain("Renewed the certificate");
  expect(await servedSerial(pebble)).not.toBe(first);
  await pebble.stop();
  await expect.poll(() => service.stderr).toMatch(/could not be asked.*tries again in an hour/);
  expect((await fetch(`${service.url}/readyz`)).status).toBe(200);
});

test("a name that is not in DNS is named as the cause", async () => {
  const { env } = await startPebble({ inDns: false });
  expect(await failureOf(env)).toMatch(/no address in public DNS.*certificate_failed/);
});

test("a closed port is named as the cause, and so is another server that answers there", async () => {
  const pebble = await startPebble();
  const env = { ...pebble.env, SAYSO_HTTP_PORT: String(await freePort()) };
  expect(await failureOf(env)).toContain("could not reach port 80");
  await listen(pebble.httpPort, (_request, response) => response.writeHead(404).end());
  expect(await failureOf(env)).toContain("Another server answered on port 80");
});

test("a port in use is named before the authority is asked", async () => {
  const [http, https] = [await freePort(), await freePort()];
  await listen(https);
  const env = { SAYSO_HTTP_PORT: `${http}`, SAYSO_HTTPS_PORT: `${https}`, SAYSO_ACME_DIRECTORY: "http://localhost:1" };
  expect(await failureOf(env)).toContain(`needs port ${https}, which is in use`);
});

test("a rate limit is reported at once, with the time when it ends", async () => {
  const { env } = await startPebble();
  const port = await freePort();
  const at = `http://localhost:${port}`;
  await listen(port, ({ url }, response) => {
    const limited = url === "/account";
    const body = limited
      ? { type: "urn:ietf:params:acme:error:rateLimited", detail: "retry after 2031-01-01 10:00:00 UTC" }
      : { newNonce: `${at}/nonce`, newAccount: `${at}/account` };
    response.writeHead(limited ? 429 : 200, { "replay-nonce": "n", "retry-after": "86400" }).end(JSON.stringify(body));
  });
  expect(await failureOf({ ...env, SAYSO_ACME_DIRECTORY: at })).toMatch(/rate limit was reached.*2031-01-01 10:00/);
});

test.each(["localhost", "10.0.0.1", "sayso.test/sayso", "sayso.test:8443", "*.sayso.test", ""])(
  "%j is refused as a domain",
  async (name) => {
    expect(await failureOf({ SAYSO_ACME_DIRECTORY: "http://localhost:1" }, name)).toContain(
      "takes a name in public DNS",
    );
  },
);
