import { TEMPLATES } from "@sayso/mandate/templates";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { mandateWith, refusal, world } from "../world.ts";

test("the JSON Schema takes what the service takes, and finds the usual slips", async () => {
  const { host, owner, agent } = await world();
  const url = `${host.url}/mandate.schema.json`;
  const isValid = new Ajv({ keywords: ["allowComments", "allowTrailingCommas"] }).compile(
    await (await fetch(url)).json(),
  );
  const coding = TEMPLATES.find(({ id }) => id === "coding-agent").build({});
  expect(isValid({ $schema: url, ...coding }), JSON.stringify(isValid.errors)).toBe(true);
  await owner.signMandate(agent.id, { $schema: url, ...mandateWith() });
  expect((await owner.get(`/v1/agents/${agent.id}/mandate`)).mandate).toEqual(mandateWith());

  const rule = { id: "new", effect: "allow", tool: "x" };
  for (const slip of [
    { effect: "permit" },
    { tools: "x" },
    { when: [{ arg: "n", max: "5" }] },
    { limit: { calls: 1 } },
  ]) {
    const mandate = mandateWith({ ...rule, ...slip });
    expect(isValid(mandate)).toBe(false);
    await expect(owner.signMandate(agent.id, mandate)).rejects.toEqual(refusal("invalid_mandate"));
  }
});
