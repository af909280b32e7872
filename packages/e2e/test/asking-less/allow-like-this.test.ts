import { randomId } from "@sayso/protocol";
import { expect, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const context = { cwd: "/srv/app", project: "/srv/app" };
const bash = (command) => ({ server: "builtin", tool: "Bash", arguments: { command }, context });
const refund = (amount, order_id) => ({ server: "shop", tool: "refund", arguments: { amount, order_id } });

async function offerFor(requestId) {
  await stage.phone.open(`/requests/${requestId}`);
  await stage.phone.button("Allow calls like this").click();
  return stage.phone.page.getByRole("dialog");
}

test("one passkey signs the drafted rule and releases the waiting calls", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Builder");
  const [id, sibling, other] = [
    await agent.hold(bash("npm test -- a")),
    await agent.hold(bash("npm test -- b")),
    await agent.hold(bash("npm publish")),
  ];
  const waiter = agent.decide(bash("npm test -- a"), { waitSeconds: 25 });
  const before = await phone.passkeys();

  const dialog = await offerFor(id);
  await dialog.getByLabel("A day").check();
  await phone.sees("the shell command starts with npm test", dialog);
  await phone.sees("spared you 2 of 3 questions", dialog);
  await phone.sees("Signing releases 2 waiting requests", dialog);
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Sign and allow").click();
  await phone.sees("A newer mandate allows this call");

  expect((await waiter).decision).not.toBe("deny");
  expect((await phone.passkeys()).signatures).toBe(before.signatures + 1);
  expect([(await owner.request(sibling)).state, (await owner.request(other)).state]).toEqual(["released", "pending"]);
  expect((await agent.decide(bash("npm test -- c"))).decision).toBe("allow");
  const [{ expiresAt }] = (await owner.get(`/v1/agents/${agent.id}/mandates`)).items[0].mandate.rules;
  expect(Math.round((Date.parse(expiresAt) - Date.now()) / 3_600_000)).toBe(24);
});

test("it warns about a call that a person denied, and can be narrowed to leave that call out", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Support");
  await owner.deny(await agent.hold(refund(5, "o-denied")));

  const dialog = await offerFor(await agent.hold(refund(40, "o-1")));
  await phone.sees("This allows 1 call that a person refused", dialog);
  await phone.sees("order_id: o-denied", dialog);
  await dialog.getByText("Make it narrower or wider").click();
  expect(await phone.accessibilityFindings()).toEqual([]);
  await dialog.getByRole("checkbox", { name: 'order_id is exactly "o-1"' }).check();
  await phone.sees("spared you 1 of 2 questions", dialog);
  expect(await dialog.getByRole("alert").count()).toBe(0);
  await phone.button("Sign and allow").click();
  await phone.sees("A newer mandate allows this call");
  expect((await agent.decide(refund(41, "o-1"))).decision).toBe("pending");
});

test("a rule beside a spent cap is announced as an extra budget", async () => {
  const { phone, owner } = stage;
  const limit = { per: "24h", sum: { arg: "amount", max: 100 } };
  const rules = [{ id: "small", effect: "allow", tool: "refund", when: [{ arg: "amount", min: 0, max: 50 }], limit }];
  const agent = await owner.createAgent("Capped", { name: "M", rules });
  for (const order of ["a", "b"]) await agent.decide(refund(50, order));
  const dialog = await offerFor(await agent.hold(refund(60, "c")));
  await phone.sees("This opens an extra budget", dialog);
  await phone.sees("“small” has allowed 100 in amount in the last 24 hours", dialog);
});

test("a hold rule or an interpreter gets a reason and no rule", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Careful", {
    name: "M",
    rules: [{ id: "money", effect: "hold", tool: "refund" }],
  });
  await phone.sees("could allow any code", await offerFor(await agent.hold(bash("python -c 'print(1)'"))));

  const dialog = await offerFor(await agent.hold(refund(1, "o")));
  await phone.sees("an allow rule never overrides one", dialog);
  expect(await phone.button("Sign and allow").count()).toBe(0);
  await dialog.getByRole("link", { name: "Open rule “money”" }).click();
  await expect.poll(() => phone.page.getByLabel("Rule name").inputValue()).toBe("money");
});

test("it refuses to sign a statement that holds another mandate than the one drafted", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Misled");
  await phone.page.route("**/v1/statements", (route) => {
    const input = route.request().postDataJSON();
    const mandate = { name: "Wider", rules: [{ id: "all", effect: "allow", tool: "*" }] };
    return route.continue({ postData: input.type === "mandate" ? { ...input, mandate } : input });
  });
  await phone.sees("Nothing was signed", await offerFor(await agent.hold(refund(1, "o"))));
  expect(await phone.button("Sign and allow").isDisabled()).toBe(true);
});

test("it offers three widths with what each would allow, starts at the safe one, and can last for the run", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Operator", { language: 2, name: "M", rules: [] });
  const run = randomId("run");
  const lines = ["kubectl get pods", "kubectl get pods -A", "kubectl get jobs", "kubectl get secrets"];
  const ids = [];
  for (const line of lines) ids.push(await agent.hold(bash(line), { run }));

  const dialog = await offerFor(ids[0]);
  for (const name of [
    /^Exactly this call Newly allows 1 past call. Releases 1/,
    /^A wide range kubectl get \* Newly allows 3 past calls. Releases 3/,
  ])
    await dialog.getByRole("radio", { name }).waitFor();
  expect(await dialog.getByRole("radio", { name: /^Similar calls kubectl get pods \*/ }).isChecked()).toBe(true);
  expect(await dialog.getByLabel("This run").isChecked()).toBe(true);
  await phone.sees("command: kubectl get pods -A", dialog);
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Sign and allow").click();
  await phone.sees("A newer mandate allows this call");

  const states = await Promise.all(ids.map(async (id) => (await owner.request(id)).state));
  expect(states).toEqual(["released", "released", "pending", "pending"]);
  const decisionIn = async (id) => (await agent.decide(bash("kubectl get pods -o wide"), { run: id })).decision;
  expect([await decisionIn(run), await decisionIn(randomId("run"))]).toEqual(["allow", "pending"]);
});
