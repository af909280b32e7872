import { join } from "node:path";
import { runSayso, SAYSO_MCP, ServiceProcess, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { connectEcho, ECHO_MANDATE, EVERYTHING, expectMainJob } from "../../src/deployment/main-job.ts";

test("after a restore a running proxy blocks until an admin's passkey acknowledges it, and no approval runs twice", async () => {
  const service = await ServiceProcess.launch();
  onTestFinished(() => service.stop());
  const owner = await service.enrolOwner();
  const agent = await owner.createAgent("echo", ECHO_MANDATE);
  const env = scratchEnvironment({ ...agent.env, SAYSO_HOLD_MAX_S: "30" });
  const args = [SAYSO_MCP, "--name", "everything", "--", process.execPath, EVERYTHING];
  const echo = await connectEcho({ command: process.execPath, args, env });
  const doctor = async () => JSON.parse((await runSayso(["doctor", "--json", "--client", "cursor"], { env })).stdout);

  const once = { server: "everything", tool: "echo", arguments: { message: "once" } };
  await owner.approve(await agent.hold(once));
  const backup = join(scratchFolder(), "backup");
  await runSayso(["backup", backup], { env: service.env });
  expect(await agent.decide(once)).toMatchObject({ decision: "allow" });
  await owner.signMandate(agent.id, { ...ECHO_MANDATE, name: "Echo, renamed" });
  await expectMainJob(echo, owner);

  await service.stop();
  const restored = await runSayso(["restore", backup], { env: service.env });
  expect(restored.stdout).toContain('Version 2 of the mandate of "echo" was signed');
  await service.start();

  expect(await echo("routine")).toMatch(/^Action NOT executed: .*backup was restored/);
  expect((await doctor()).service).toMatchObject([{ code: "history_rewritten" }]);
  await owner.signIn();
  await owner.sign({ type: "restore" });
  expect(await doctor()).toMatchObject({ ok: true });
  await expectMainJob(echo, owner);
  expect(await agent.decide(once)).toMatchObject({ decision: "pending" });
});
