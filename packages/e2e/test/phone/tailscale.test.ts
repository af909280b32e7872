import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, runSayso, ServiceProcess, scratchFolder } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { scanTerminal } from "../../src/terminal-qr.ts";

const NAME = "laptop.tail0000.ts.net";
const CONNECTED = { BackendState: "Running", CertDomains: [NAME] };

/** A `tailscale` that gives these answers and notes every change asked of it. It is all that is on the PATH. */
function standIn({ status = CONNECTED, served = {}, refusal = "" } = {}) {
  const folder = scratchFolder();
  const changes = join(folder, "changes");
  const script = `#!/bin/sh
case "$*" in
  "status --json") echo '${JSON.stringify(status)}';;
  "serve status --json") echo '${JSON.stringify(served)}';;
  *) ${refusal ? `echo '${refusal}' >&2; exit 1` : `echo "$*" >> '${changes}'`};;
esac`;
  writeFileSync(join(folder, "tailscale"), script, { mode: 0o755 });
  return { PATH: folder, changes: () => (existsSync(changes) ? readFileSync(changes, "utf8").trim().split("\n") : []) };
}

const serving = (target) => ({ Web: { [`${NAME}:443`]: { Handlers: { "/": { Proxy: target } } } } });

test("--tailscale serves the machine's name, prints the owner's link as a code, and tidies up", async () => {
  const { PATH, changes } = standIn();
  const service = await ServiceProcess.launch({ PATH }, ["--tailscale"]);
  onTestFinished(() => service.stop());
  expect(new URL(service.setupLink).origin).toBe(`https://${NAME}`);
  expect(scanTerminal(service.stdout)).toBe(service.setupLink);
  await service.enrolOwner();
  await service.restart();
  expect(scanTerminal(service.stdout)).toBe(`https://${NAME}`);
  const on = `serve --bg --https=443 --set-path=/ ${service.url}`;
  expect(changes()).toEqual([on, "serve --https=443 --set-path=/ off", on]);
});

test("a route to the service that is already there is left alone", async () => {
  const port = await freePort();
  const { PATH, changes } = standIn({ served: serving(`http://localhost:${port}`) });
  await (await ServiceProcess.launch({ PATH, SAYSO_PORT: String(port) }, ["--tailscale"])).stop();
  expect(changes()).toEqual([]);
});

test.each([
  ["is not on the PATH", undefined],
  ["Run: tailscale up", { status: { BackendState: "NeedsLogin", CertDomains: null } }],
  ["Turn on MagicDNS and HTTPS", { status: { BackendState: "Running", CertDomains: null } }],
  ["already serves something else", { served: serving("http://127.0.0.1:3000") }],
  ["sudo tailscale set --operator", { refusal: "Access denied. Use sudo tailscale set --operator=$USER once." }],
])("a failure says: %s", async (cure, answers) => {
  const PATH = answers ? standIn(answers).PATH : scratchFolder();
  const env = { PATH, SAYSO_PORT: String(await freePort()) };
  const { code, stdout, stderr } = await runSayso(["serve", "--tailscale"], { env });
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toContain(cure);
  expect(stderr).toContain("tailscale_failed");
});
