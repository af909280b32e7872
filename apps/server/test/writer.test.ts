import { openSqlite } from "@sayso/server/testing";
import { expect, test } from "vitest";
import { Writer } from "../src/core/writer.ts";
import { sqliteTransactions } from "../src/storage/transactions.ts";

function setUp() {
  const sqlite = openSqlite(":memory:").exec("CREATE TABLE notes (text)");
  const writer = new Writer(sqliteTransactions(sqlite), () => {});
  const state = { commits: 0 };
  writer.beforeEachCommit(() => state.commits++);
  const add = (text) => void sqlite.prepare("INSERT INTO notes VALUES (?)").run(text);
  return { writer, state, add, notes: () => sqlite.prepare("SELECT text FROM notes").pluck().all() };
}

test("jobs that arrive together share one commit", async () => {
  const { writer, state, add, notes } = setUp();
  await Promise.all(["a", "b", "c"].map((text) => writer.write(() => add(text))));
  expect([state.commits, notes()]).toEqual([1, ["a", "b", "c"]]);
});

test("a job that fails halfway leaves nothing, and its neighbours take effect once", async () => {
  const { writer, add, notes } = setUp();
  const effects = [];
  const job = (text) => () => {
    add(text);
    writer.afterCommit(() => effects.push(text));
    if (text === "b") throw new Error("halfway");
  };
  const results = await Promise.allSettled(["a", "b", "c"].map((text) => writer.write(job(text))));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect([notes(), effects]).toEqual([
    ["a", "c"],
    ["a", "c"],
  ]);
});

test("a lane with a long queue does not hold up another", async () => {
  const { writer, state } = setUp();
  const flood = Array.from({ length: 5000 }, () => writer.write(() => {}, "flood"));
  expect(await writer.write(() => state.commits, "quiet")).toBe(0);
  await Promise.all(flood);
  expect(state.commits).toBeGreaterThan(10);
});
