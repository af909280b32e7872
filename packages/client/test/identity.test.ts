import { startService } from "@sayso/server/testing";
import { verifyEvidence } from "@sayso/verify/replay";
import { afterAll, expect, test } from "vitest";
import { gateFor, held, NO_WAIT, newAgent } from "./support/gates.ts";

const service = await startService();
const owner = await service.enrolOwner();
afterAll(() => service.stop());

const make = (timeout, home = "/home/a") => ({
  ...{ server: "builtin", tool: "Bash", arguments: { command: "make", timeout } },
  context: { cwd: "/work", project: "/work", home },
});
const agentIn = (language) => newAgent(owner, { language, name: "Asks", rules: [] });

test("law 3: a retry with another timeout and home shares the request, and uses its approval once", async () => {
  const agent = await agentIn(2);
  const { request } = await gateFor(agent).ask(make(1), NO_WAIT);
  expect((await gateFor(agent).ask(make(2), NO_WAIT)).request.id).toBe(request.id);
  await owner.approve(request.id);
  const permission = await gateFor(agent).ask(make(3, "/root"), NO_WAIT);
  expect(permission).toMatchObject({ run: true, by: "approval", arguments: { timeout: 3 } });
  expect((await gateFor(agent).ask(make(1), NO_WAIT)).code).toBe("pending");
});

test("its evidence verifies offline, and erasing the retry erases the held call too", async () => {
  const agent = await agentIn(2);
  const { request } = await gateFor(agent).ask(make(11), NO_WAIT);
  const waiting = await held(gateFor(agent), make(12));
  await owner.sign({ type: "approval", requestIds: [request.id], editedArguments: { command: "make test" } });
  const permission = await waiting.ruling;
  expect(permission).toMatchObject({ edited: true, arguments: { command: "make test" } });

  const index = Number(/^index (\d+)$/m.exec(permission.receipt)[1]);
  const verified = async () =>
    verifyEvidence(await owner.get(`/v1/audit/decisions/${index}/evidence`), {
      fingerprints: [agent.key.split(".")[2]],
    });
  expect(await verified()).toMatchObject({ counts: { allowedByApproval: 1 }, notReplayed: { erased: 0 } });
  await owner.post("/v1/erasures", { index });
  expect((await owner.request(request.id)).call).toBeNull();
  expect((await verified()).notReplayed.erased).toBe(2);
});

test("a denial answers such a retry too", async () => {
  const gate = gateFor(await agentIn(2));
  await owner.deny((await gate.ask(make(1), NO_WAIT)).request.id);
  expect((await gate.ask(make(2), NO_WAIT)).code).toBe("denied_by_owner");
});

test("under language 1 it is another call", async () => {
  const gate = gateFor(await agentIn(undefined));
  await owner.approve((await gate.ask(make(1), NO_WAIT)).request.id);
  expect((await gate.ask(make(2), NO_WAIT)).code).toBe("pending");
});
