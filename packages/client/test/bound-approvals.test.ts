import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { TEMPLATES } from "@sayso/mandate/templates";
import { startService } from "@sayso/server/testing";
import { scratchFolder } from "@sayso/testkit";
import { verifyEvidence } from "@sayso/verify/replay";
import { afterAll, expect, test } from "vitest";
import { boundCommands, boundLine } from "../src/index.ts";
import { Checkout } from "./support/checkout.ts";
import { gateFor, held, NO_WAIT, newAgent } from "./support/gates.ts";

const service = await startService();
const owner = await service.enrolOwner();
afterAll(() => service.stop());

/** A checkout with one commit to push. `permit` has a command approved, and asks again. */
async function setUp(files) {
  const agent = await newAgent(owner, { language: 2, name: "Asks", rules: [] });
  const checkout = Checkout.published(files);
  const ask = (command, from = checkout) => gateFor(agent).ask(from.bash(command), NO_WAIT);
  const approve = async (command) => owner.approve((await ask(command)).request.id);
  const permit = (command) => approve(command).then(() => ask(command));
  const pushed = (ref = "main") => checkout.remote.git("rev-parse", ref);
  return { agent, checkout, commit: checkout.commit("Fix"), ask, approve, permit, pushed };
}

test("law 2: an approval covers its commit from any checkout, and no later one; the evidence verifies", async () => {
  const { agent, checkout, commit, ask, approve, pushed } = await setUp();
  const twin = checkout.twin();
  await approve(`cd ${checkout.cwd} && git push origin main`);
  checkout.commit("Unseen");
  expect((await ask(`cd ${checkout.cwd} && git push origin main`)).code).toBe("pending");

  const line = `cd ${twin.cwd} && git push origin main`;
  const permission = await ask(line, twin);
  twin.run(["bash", "-c", await boundLine(permission, line, twin.env)]);
  expect(pushed()).toBe(commit);
  const evidence = await owner.get(`/v1/audit/decisions/${/^index (\d+)$/m.exec(permission.receipt)[1]}/evidence`);
  const report = await verifyEvidence(evidence, { fingerprints: [agent.key.split(".")[2]] });
  expect(report).toMatchObject({ counts: { allowedByApproval: 1 }, notReplayed: { erased: 0 } });
});

test("bindings are sent only once the call is held, as by a spent limit, and never under language 1", async () => {
  const checkout = Checkout.published();
  checkout.commit("Fix");
  const once = { id: "once", effect: "allow", action: "shell", limit: { per: "1h", calls: 1 } };
  const gate = gateFor(await newAgent(owner, { language: 2, name: "Limited", rules: [once] }));
  const contextOf = async (asked) =>
    (await owner.request((await asked.ask(checkout.bash("git push"), NO_WAIT)).request.id)).call.context;
  expect((await gate.ask(checkout.bash("git push"), NO_WAIT)).context).not.toHaveProperty("bindings");
  expect((await contextOf(gate)).bindings).toMatchObject([{ kind: "push" }]);
  expect(await contextOf(gateFor(await newAgent(owner, { name: "Old", rules: [] })))).not.toHaveProperty("bindings");
});

test("law 3: an approved push whose caller slept through the answer runs on its retry, once", async () => {
  const { agent, checkout, approve } = await setUp();
  const gate = gateFor(agent);
  await approve("git push");
  const leaving = new AbortController();
  const asleep = { ...NO_WAIT, signal: leaving.signal, callerIsAwake: async () => leaving.abort() };
  expect((await gate.ask(checkout.bash("git push"), asleep)).code).toBe("cancelled");
  expect(await gate.ask(checkout.bash("git push"), NO_WAIT)).toMatchObject({ run: true, by: "approval" });
  expect((await gate.ask(checkout.bash("git push"), NO_WAIT)).code).toBe("pending");
});

test("under the coding template it does so whichever branch is checked out, and wherever home is", async () => {
  const agent = await newAgent(owner, TEMPLATES.find(({ id }) => id === "coding-agent").build({}));
  const checkout = Checkout.published();
  checkout.commit("Fix");
  const twin = checkout.twin();
  twin.git("checkout", "--detach");
  await owner.approve((await gateFor(agent).ask(checkout.bash("git push origin main"), NO_WAIT)).request.id);
  const link = join(scratchFolder(), "link");
  symlinkSync(twin.cwd, link);
  const retry = twin.bash("git push origin main", { context: { cwd: link, project: link, home: scratchFolder() } });
  expect(await gateFor(agent).ask(retry, NO_WAIT)).toMatchObject({ run: true, by: "approval" });
});

test("a commit made during the hold blocks the call", async () => {
  const { agent, checkout } = await setUp();
  const { id, ruling } = await held(gateFor(agent), checkout.bash("git push"));
  checkout.commit("Unseen");
  await owner.approve(id);
  expect((await ruling).code).toBe("binding_changed");
});

test("a commit made by the approved line itself is not pushed, and -u still sets the upstream", async () => {
  const { checkout, permit, pushed } = await setUp({ "test.sh": "#!/bin/sh\ngit commit -q --allow-empty -m Unseen\n" });
  checkout.git("checkout", "-b", "fix");
  const commit = checkout.git("rev-parse", "HEAD");
  const line = "./test.sh && timeout 60 git push -u origin fix 2>&1 | tail -1 && echo 'git push'";
  const output = checkout.run(["bash", "-c", await boundLine(await permit(line), line, checkout.env)]);
  expect([pushed("fix"), checkout.git("rev-parse", "@{upstream}")]).toEqual([commit, commit]);
  expect(checkout.git("log", "-1", "--format=%s")).toBe("Unseen");
  expect(output).toMatch(/new branch.*\ngit push$/);
});

test.each(["git push", "git push --force"])(
  "`%s` fails if the remote is not where the card's diff began",
  async (line) => {
    const { checkout, commit, permit, pushed } = await setUp();
    const start = pushed();
    checkout.git("update-ref", "refs/remotes/origin/main", commit);
    checkout.commit("The only one on the card");
    const [push] = await boundCommands(await permit(line), line.split(" "), checkout);
    expect(() => checkout.run(push)).toThrow("stale info");
    expect(pushed()).toBe(start);
  },
);

test("an approved force, tag and deletion do what they say", async () => {
  const { checkout, permit, pushed } = await setUp();
  checkout.git("push", "origin", "main", "main:old");
  checkout.git("commit", "--amend", "-m", "Reworded");
  checkout.git("tag", "-a", "v1", "-m", "One");
  const line = "git push origin +main v1 :old";
  checkout.run(["bash", "-c", await boundLine(await permit(line), line, checkout.env)]);
  expect([pushed(), pushed("v1")]).toEqual([checkout.git("rev-parse", "main"), checkout.git("rev-parse", "v1")]);
  expect(checkout.remote.git("branch")).toBe("* main");
});

test("a command that the approval does not cover is not given to run", async () => {
  const { checkout, permit } = await setUp({ "deploy.sh": "#!/bin/sh\n" });
  const permission = await permit("git push origin main && ./deploy.sh");
  expect(await boundCommands(permission, ["./deploy.sh"], checkout)).toEqual([["./deploy.sh"]]);
  checkout.write({ "deploy.sh": "#!/bin/sh\nother\n" });
  for (const line of [
    "./deploy.sh",
    "git push origin main:other",
    "git push -f origin main",
    "git push /else main",
    "git push --mirror",
  ])
    await expect(boundCommands(permission, line.split(" "), checkout)).rejects.toMatchObject({
      code: "binding_changed",
    });
});

test("an edit may send the commit that was shown elsewhere, and no other commit", async () => {
  const { checkout, commit, ask, pushed } = await setUp();
  const edited = async (command) => {
    const { request } = await ask("git push origin main");
    await owner.sign({ type: "approval", requestIds: [request.id], editedArguments: { command } });
    return ask("git push origin main");
  };
  expect((await edited("git push origin main~1:refs/heads/review")).code).toBe("binding_changed");
  const permission = await edited("git push origin main:review");
  checkout.run(["bash", "-c", await boundLine(permission, permission.arguments.command, checkout.env)]);
  expect(pushed("review")).toBe(commit);
});
