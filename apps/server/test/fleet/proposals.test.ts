import { Receiver } from "@sayso/server/testing";
import { expect, onTestFinished, test } from "vitest";
import { call, mandateWith, refusal } from "../world.ts";
import { fleet, verified, WRITING } from "./scene.ts";

async function proposing() {
  const scene = await fleet();
  const program = await scene.owner.makeToken("CI", "propose");
  const propose = (input = {}) => program.post("/v1/proposals", { mandate: WRITING, label: "ci", ...input });
  const signing = ({ id, agents, mandate }) => ({
    type: "mandate",
    proposalId: id,
    mandate,
    agentIds: agents.map((agent) => agent.id),
  });
  return { ...scene, program, propose, signing };
}

test("law 4: a proposal changes nothing until an admin signs just what was proposed", async () => {
  const { owner, agents, program, propose, signing } = await proposing();
  const receiver = await Receiver.start();
  onTestFinished(() => receiver.stop());
  await owner.post("/v1/channels", { kind: "webhook", label: "Hook", url: receiver.url });
  const proposal = await propose({ commitUrl: "https://git.example/c/1" });
  await expect
    .poll(() => receiver.received.map(({ body }) => JSON.parse(body)))
    .toMatchObject([
      { type: "mandate.proposed", data: { url: proposal.url, agentCount: 3, proposedBy: { name: "CI" } } },
    ]);
  expect((await agents[1].decide(call("read"))).decision).toBe("pending");
  const outsider = await owner.createAgent("Outsider");
  for (const other of [{ mandate: mandateWith() }, { agentIds: [outsider.id] }]) {
    await expect(owner.draft({ ...signing(proposal), ...other })).rejects.toEqual(refusal("conflict"));
  }
  await owner.sign(signing(proposal));
  expect((await agents[1].decide(call("read"))).decision).toBe("allow");
  expect(await program.get(`/v1/proposals/${proposal.id}`)).toMatchObject({
    state: "signed",
    closedBy: { name: "Owner" },
  });
  expect((await program.get("/v1/labels/ci")).applied.mandate).toEqual(WRITING);
  await expect(propose()).rejects.toEqual(refusal("already_in_force"));
  expect((await verified(owner)).ok).toBe(true);
});

test.each(["signed again", "revoked"])("a proposal says when its base was %s", async (change) => {
  const {
    owner,
    agents: [one],
    propose,
    signing,
  } = await proposing();
  const proposal = await propose({ label: undefined, agents: ["one", "Two"] });
  if (change === "revoked") await owner.post(`/v1/agents/${one.id}/mandate/revoke`);
  else await owner.signMandate(one.id, mandateWith());
  const { agents } = await owner.get(`/v1/proposals/${proposal.id}`);
  expect(agents.filter(({ baseChanged }) => baseChanged)).toMatchObject([{ name: "One", baseVersion: 1 }]);
  await expect(owner.draft(signing(proposal))).rejects.toEqual(refusal("mandate_conflict"));
  await owner.sign({ ...signing(proposal), baseVersions: { [one.id]: change === "revoked" ? 1 : 2 } });
});

test("the same again is one proposal, a newer one replaces it, and a declined one cannot be signed", async () => {
  const { owner, propose, signing } = await proposing();
  const first = await propose();
  expect((await propose()).id).toBe(first.id);
  const second = await propose({ mandate: { ...WRITING, name: "Newer" } });
  await expect(owner.draft(signing(first))).rejects.toThrow("has been replaced");
  const draft = await owner.draft(signing(second));
  await owner.post(`/v1/proposals/${second.id}/decline`, { note: "Too wide" });
  await expect(owner.signDraft(draft)).rejects.toThrow("has been declined");
  expect((await owner.get("/v1/proposals")).items).toMatchObject([
    { state: "declined", answer: "Too wide" },
    { state: "replaced" },
  ]);
});

test.each([
  [{ commitUrl: "javascript:alert(1)" }, "invalid_input"],
  [{ agents: ["One"] }, "invalid_input"],
  [{ label: undefined, agents: ["Nobody"] }, "not_found"],
  [{ mandate: { name: "No rules" } }, "invalid_mandate"],
])("a proposal with %j is refused", async (input, code) => {
  await expect((await proposing()).propose(input)).rejects.toEqual(refusal(code));
});
