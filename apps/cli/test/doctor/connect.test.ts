import { existsSync, readdirSync, statSync } from "node:fs";
import { startService, type TestService } from "@sayso/server/testing";
import type { TestAgent } from "@sayso/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Workstation } from "../clients/workstation.ts";

const FILE = "~/.config/sayso/config.json";
let service: TestService;
let agent: TestAgent;

beforeAll(async () => {
  service = await startService();
  agent = await (await service.enrolOwner()).createAgent("nightly");
});
afterAll(() => service.stop());

test("connect saves the address and key for this user alone, and prints no key", async () => {
  const station = new Workstation();
  station.write(FILE, { v: 1, url: service.url, key: "an older key" }, 0o644);
  const { code, stdout, stderr } = await station.sayso(
    ["connect", `${service.url}/agents/${agent.id}`],
    {},
    `SAYSO_KEY="${agent.key}"\r\n`,
  );
  expect(code).toBe(0);
  expect(stdout).toContain(`Connected to ${service.url} as "nightly"`);
  expect(stdout + stderr).not.toContain(agent.key.split(".")[3]);
  expect(JSON.parse(station.read(FILE))).toEqual({ v: 1, url: service.url, key: agent.key });
  const modes = readdirSync(station.path(`${FILE}/..`)).map(
    (name) => statSync(station.path(`${FILE}/../${name}`)).mode & 0o777,
  );
  expect(modes).toEqual([0o600, 0o600]);
  expect(readdirSync(station.project)).toEqual([]);
});

test.each([
  ["key_missing", () => ""],
  ["invalid_key", () => agent.key.slice(0, -5)],
  ["invalid_key", () => `${agent.key.slice(0, -5)}AAAAA`],
  ["fingerprint_mismatch", () => agent.key.replace(/\.[0-9a-f]{64}\./, `.${"0".repeat(64)}.`)],
])("a key that does not work is not saved: %s (%#)", async (problem, key) => {
  const station = new Workstation();
  const { code, stderr } = await station.sayso(["connect", "--url", service.url], {}, key());
  expect([code, stderr]).toEqual([1, expect.stringContaining(`(${problem})`)]);
  expect(existsSync(station.path(FILE))).toBe(false);
});

test("--offline saves without asking, and a bare host name means HTTPS", async () => {
  const station = new Workstation();
  await station.sayso(["connect", "Sayso.Example.com/", "--offline", "--key", agent.key]);
  expect(JSON.parse(station.read(FILE)).url).toBe("https://sayso.example.com");
});
