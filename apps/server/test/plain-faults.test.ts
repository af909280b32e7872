import { expect, test } from "vitest";
import { world } from "./world.ts";

test("bad input is refused in plain sentences that name the field", async () => {
  const { owner } = await world();
  const channel = { kind: "ntfy", label: "Phone", url: "https://ntfy.example/topic" };
  for (const [path, body, detail] of [
    ["/v1/channels", { ...channel, token: "tk é" }, '"token" must not have spaces or accented letters in it.'],
    ["/v1/channels", { ...channel, kind: "mail" }, '"kind" must be "ntfy", "slack", or "webhook".'],
    ["/v1/agents", { name: " " }, '"name" must not be empty.'],
    ["/v1/agents", { name: "x".repeat(81) }, '"name" must have at most 80 characters.'],
    ["/v1/agents", { title: "x" }, '"name" is missing. The input has the unknown field "title".'],
    ["/v1/audit/decisions/abc", undefined, '"index" must be a number.'],
    ["/v1/requests?limit=201", undefined, '"limit" must be at most 200.'],
    ["/v1/requests?agentId=agt_1", undefined, '"agentId" is not well formed. Check that it was copied whole.'],
  ]) {
    expect((await owner.send(body ? "POST" : "GET", path, body)).body).toMatchObject({ code: "invalid_input", detail });
  }
});
