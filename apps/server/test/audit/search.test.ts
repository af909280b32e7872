import { hashCall } from "@sayso/protocol";
import { send } from "@sayso/testkit";
import { afterAll, describe, expect, test } from "vitest";
import { textCell } from "../../src/features/audit/csv.ts";
import { slices } from "../../src/features/audit/slices.ts";
import { call, DAY, MANDATE, openScene } from "./scene.ts";

const scene = await openScene();
const { owner, agent, running } = scene;
afterAll(() => running.stop());

const other = await owner.createAgent("=cmd|other", MANDATE);
const approver = await owner.invite("Approver", { role: "approver", agentIds: [agent.id] });
const auditor = await owner.invite("Auditor", { role: "auditor", agentIds: [] });

const early = await scene.decide(call("read_file", { path: 'C:\\Data\\100% "sure".txt' }), "error");
const denied = await scene.decide(call("read_file", { path: "/.env" }));
running.advance(DAY);
const noon = new Date(running.now()).toISOString();
await Promise.all(Array.from({ length: 320 }, (_, n) => other.decide(call("read_many", { n }))));
const foreign = await scene.decide(call("read_file", { path: "/other" }), undefined, other);
const request = await owner.request(await agent.hold(call("write", { path: "/a" })));
await approver.approve(request.id);
const approved = await scene.decide(call("write", { path: "/a" }));
const refused = await owner.deny(await agent.hold(call("+SUM(A1)", { path: "/b" })), "Not today");

async function found(filter, by = owner) {
  const { items } = await by.get(`/v1/audit/decisions?${new URLSearchParams(filter)}`);
  return items.map(({ index }) => index);
}

test.each([
  [{ agentId: agent.id }, [refused.holdIndex, approved, request.holdIndex, denied, early]],
  [{ tool: "read_file" }, [foreign, denied, early]],
  [{ verdict: "deny" }, [denied]],
  [{ verdict: "hold" }, [refused.holdIndex, request.holdIndex]],
  [{ verdict: "allow", agentId: agent.id }, [approved, early]],
  [{ personId: approver.id }, [approved, request.holdIndex]],
  [{ personId: owner.id }, [refused.holdIndex]],
  [{ to: noon }, [denied, early]],
  [{ from: noon, tool: "read_file" }, [foreign]],
  [{ q: 'data\\100% "SURE' }, [early]],
  [{ q: "%" }, [early]],
  [{ q: "files/wri" }, [approved, request.holdIndex]],
  [{ q: request.id }, [approved, request.holdIndex]],
  [{ q: hashCall(call("read_file", { path: "/.env" })).hash }, [denied]],
  [{ q: "' OR 1=1 --" }, []],
])("filter %j", async (filter, indexes) => {
  expect(await found(filter)).toEqual(indexes);
});

test("pages give every decision once, newest first", async () => {
  const indexes = [];
  for (let cursor = "99999"; cursor; ) {
    const { items, next } = await owner.get(`/v1/audit/decisions?limit=163&cursor=${cursor}`);
    indexes.push(...items.map(({ index }) => index));
    cursor = next;
  }
  expect(new Set(indexes).size).toBe(326);
  expect(indexes).toEqual(indexes.toSorted((a, b) => b - a));
});

test.each([
  [0, 0],
  [0, 5000],
  [5000, 0],
  [7, 262],
])("slices cover %i to %i once", async (start, end) => {
  const covered = [];
  for await (const [low, high] of slices(start, end)) for (let at = low; at <= high; at++) covered.push(at);
  const low = Math.min(start, end);
  expect(covered.sort((a, b) => a - b)).toEqual(Array.from({ length: Math.abs(end - start) + 1 }, (_, n) => low + n));
});

test.each(["verdict=maybe", "from=yesterday", "limit=0", "agentId=1"])("%s is refused", async (query) => {
  await expect(owner.get(`/v1/audit/decisions?${query}`)).rejects.toMatchObject({ code: "invalid_input" });
});

test("a decision says who answered it and how it ended", async () => {
  expect(await owner.get(`/v1/audit/decisions/${early}`)).toMatchObject({
    outcome: "error",
    preview: 'C:\\Data\\100% "sure".txt',
  });
  expect(await owner.get(`/v1/audit/decisions/${refused.holdIndex}`)).toMatchObject({
    people: [{ name: "Owner" }],
    request: { state: "denied", note: "Not today" },
  });
  await expect(owner.get("/v1/audit/decisions/0")).rejects.toMatchObject({ code: "not_found" });
});

test("changes say who did what, and whether with a passkey", async () => {
  const first = await auditor.get("/v1/audit/changes?limit=4");
  const rest = await auditor.get(`/v1/audit/changes?cursor=${first.next}`);
  const changes = [...first.items, ...rest.items].filter(({ type }) => type !== "notice");
  expect(changes.map(({ by, signed, summary }) => [by.name, signed, summary])).toEqual([
    ["Owner", true, "Brought in Auditor as an auditor"],
    ["Owner", true, "Brought in Approver as an approver for support-bot"],
    ["Owner", true, "Signed version 1 of the mandate for =cmd|other"],
    ["Owner", false, "Created the agent =cmd|other"],
    ["Owner", true, "Signed version 1 of the mandate for support-bot"],
    ["Owner", false, "Created the agent support-bot"],
    ["Owner", false, "Set up the service"],
  ]);
});

describe("CSV", () => {
  test("has a row for each match, with other people's text kept as text", async () => {
    const rows = (await owner.get("/v1/audit/decisions.csv")).split("\r\n");
    expect(rows).toHaveLength(328);
    expect(rows[0]).toBe(
      "index,time,agent,server,tool,verdict,cause,people,reason,outcome,call_hash,arguments,edited,asked_arguments",
    );
    expect(rows[1]).toMatch(
      /^\d+,[\dT:.Z-]+,"support-bot","files","'\+SUM\(A1\)","hold","","Owner",.*,"\{""path"":""\/b""\}",,$/,
    );
    expect(rows[4]).toContain(`,"'=cmd|other",`);
    expect((await owner.get("/v1/audit/decisions.csv?verdict=deny")).split("\r\n")).toHaveLength(3);
  });

  test.each([
    ["=1+1", `"'=1+1"`],
    ["-2", `"'-2"`],
    ["@A1", `"'@A1"`],
    [" =1", `"' =1"`],
    ["＝1", `"'＝1"`],
    ["007", `"'007"`],
    ["3-4", `"'3-4"`],
    ["\t=1", `"'<U+0009>=1"`],
    ['a"\r\n=1', `"a""<U+000D><U+000A>=1"`],
    ["a;=1+1", `"a;'=1+1"`],
    ["écrire", `"écrire"`],
  ])("cell for %j", (text, cell) => {
    expect(textCell(text)).toBe(cell);
  });
});

describe("rights", () => {
  test.each([
    ["GET", "/v1/audit/decisions", undefined, [200, 200, 200]],
    ["GET", "/v1/audit/decisions.csv", undefined, [200, 200, 200]],
    ["GET", `/v1/audit/decisions/${early}`, undefined, [200, 200, 200]],
    ["GET", `/v1/audit/decisions/${foreign}`, undefined, [200, 404, 200]],
    ["GET", `/v1/audit/decisions/${early}/evidence`, undefined, [200, 200, 200]],
    ["GET", `/v1/audit/decisions/${foreign}/evidence`, undefined, [200, 404, 200]],
    ["GET", "/v1/audit/changes", undefined, [200, 403, 200]],
    ["GET", "/v1/audit/restore", undefined, [200, 200, 200]],
    ["GET", "/v1/log/export", undefined, [200, 403, 200]],
    ["GET", "/v1/retention", undefined, [200, 200, 200]],
    ["PUT", "/v1/retention", { keepDays: null }, [200, 403, 403]],
    ["POST", "/v1/erasures", { olderThanDays: 9999 }, [200, 403, 403]],
  ])("%s %s for an admin, an approver, an auditor, an agent and nobody", async (method, path, body, statuses) => {
    const replies = await Promise.all([
      ...[owner, approver, auditor].map((person) => person.send(method, path, body)),
      send(method, running.url + path, { origin: running.url, authorization: `Bearer ${agent.key}` }, body),
      send(method, running.url + path, { origin: running.url }, body),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([...statuses, 401, 401]);
  });

  test("an approver finds only their own agents' calls", async () => {
    expect(await found({ tool: "read_file" }, approver)).toEqual([denied, early]);
    expect(await found({ agentId: other.id }, approver)).toEqual([]);
    expect(await approver.get("/v1/audit/decisions.csv")).not.toContain("other");
  });
});
