import { readdirSync } from "node:fs";
import { startService } from "@sayso/server/testing";
import { runSayso, scratchFolder, TestPerson } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";

const READ = { server: "files", tool: "read" };
const MANDATE = { name: "Reader", rules: [{ id: "read", effect: "allow", tool: "read" }] };

test("recover prints a one-hour link beside the running service, and ends nothing until that is used", async () => {
  const service = await startService();
  onTestFinished(() => service.stop());
  expect((await runSayso(["recover"], { env: service.env })).stderr).toContain("Nobody has enrolled");
  const owner = await service.enrolOwner();
  const agent = await owner.createAgent("nightly", MANDATE);

  const { code, stdout } = await runSayso(["recover"], { env: service.env });
  expect(code).toBe(0);
  expect(stdout).toMatch(/invited again: "Owner"\.\n.*signed again: "nightly"\./);
  const link = /\S+\/enrol#\S+/.exec(stdout)?.[0] as string;
  expect(await agent.decide(READ)).toMatchObject({ decision: "allow" });
  expect(await owner.pending()).toEqual([]);

  service.advance(3_601_000);
  await expect(new TestPerson(service.url).enrol(link)).rejects.toMatchObject({ code: "invalid_link" });
  service.advance(-3_601_000);
  const again = /\S+\/enrol#\S+/.exec((await runSayso(["recover"], { env: service.env })).stdout)?.[0] as string;
  const back = await new TestPerson(service.url).enrol(again);
  expect(await back.pending()).toEqual([]);
  await expect(new TestPerson(service.url).enrol(again)).rejects.toMatchObject({ code: "invalid_link" });
  await expect(owner.pending()).rejects.toMatchObject({ status: 401 });
  await expect(agent.decide(READ)).rejects.toMatchObject({ status: 401 });
});

test("recover in the wrong folder says so, and creates nothing", async () => {
  const dataDir = scratchFolder();
  const { code, stderr } = await runSayso(["recover"], { env: { SAYSO_DATA_DIR: dataDir } });
  expect([code, stderr]).toEqual([1, expect.stringContaining("Set SAYSO_DATA_DIR")]);
  expect(readdirSync(dataDir)).toEqual([]);
});
