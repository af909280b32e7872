import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const context = { cwd: "/srv/app", project: "/srv/app", home: "/home/me" };
const builtin = (tool, values) => ({ server: "builtin", tool, arguments: values, context });
const bash = (command) => builtin("Bash", { command });
const decisionsOn = (agent, calls) => Promise.all(calls.map(async (call) => (await agent.decide(call)).decision));

test("after a time under Observe only, the editor suggests the rules that can replace it", async () => {
  const { phone, owner } = stage;
  const rules = [{ id: "everything", effect: "allow", tool: "*" }];
  const agent = await owner.createAgent("Watched", { language: 2, name: "Observe only", rules });
  const work = (file) => [
    builtin("Read", { file_path: file }),
    builtin("Edit", { file_path: file }),
    bash(`npm test ${file}`),
  ];
  await decisionsOn(agent, [...["a.ts", "b.ts", "src/c.ts"].flatMap(work), bash("npm publish")]);

  await phone.open(`/agents/${agent.id}/mandate`);
  await phone.sees("These replace the rule “everything”");
  await phone.sees("Seen 3 times");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Add all").click();
  await expect.poll(() => phone.button("In your draft").count()).toBe(3);
  await phone.button("Review and sign").click();
  await phone.sees("Of 10 calls in the last 30 days, this asks about 1. Today's mandate asks about 0.");
  await phone.button("Sign mandate").click();
  await phone.sees("Version 2 is signed");
  expect(await decisionsOn(agent, [...work("d.ts"), bash("npm publish")])).toEqual([
    "allow",
    "allow",
    "allow",
    "pending",
  ]);
});

test("Ask less finds the domain that twenty approved emails share", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Mailer");
  const mail = (to) => ({ server: "mail", tool: "send_email", arguments: { to, subject: `For ${to}`, body: "Hello" } });
  await owner.approve(
    ...(await Promise.all(Array.from({ length: 20 }, (_, at) => agent.hold(mail(`p${at}@example.com`))))),
  );

  await phone.open(`/agents/${agent.id}/mandate?server=mail&tool=send_email`);
  await phone.sees("to is one email address at example.com");
  await phone.sees(/At most \d+ calls in any 24 hours/);
  await phone.sees("Asked 20 times, 20 approved");
  expect(await phone.button("Add to draft").count()).toBe(1);
});

test("an agent on the first release's template is offered the update, with its backtest", async () => {
  const { phone, owner } = stage;
  const pinned = readFileSync("packages/mandate/test/fixtures/pinned/language-1/mandates.jsonl", "utf8")
    .trim()
    .split("\n");
  const older = pinned.map((line) => JSON.parse(line)).find(({ name }) => name === "Coding agent");
  const own = { id: "tickets", effect: "allow", tool: "create_ticket" };
  const agent = await owner.createAgent("Veteran", { ...older, rules: [...older.rules, own] });
  await decisionsOn(agent, [bash("npm test"), builtin("SendMessage", { to: "a" })]);

  await phone.open(`/agents/${agent.id}`);
  await phone.sees("Of 2 calls in the last 30 days, the update asks about 0. Today's mandate asks about 1.");
  await phone.button("Review the update").click();
  await phone.sees("It keeps 1 rule of your own: tickets.");
  await phone.sees("Signing releases 1 waiting request");
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Sign the update").click();
  await phone.sees("Version 2, signed");
  expect(await phone.button("Review the update").count()).toBe(0);
  const { mandate } = (await owner.get(`/v1/agents/${agent.id}/mandates`)).items[0];
  expect([mandate.language, mandate.rules.at(-1)]).toEqual([2, own]);
});
