import { openSqlite } from "@sayso/server/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { Writer } from "../src/core/scheduling/writer.ts";
import { sqliteTransactions } from "../src/storage/transactions.ts";

function setUp(longestBatchMs = Infinity) {
  const sqlite = openSqlite(":memory:").exec("CREATE TABLE notes (text)");
  const writer = new Writer(sqliteTransactions(sqlite), () => {}, longestBatchMs);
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

test("a batch that has used up its time takes no further job, and lanes still take turns", async () => {
  const { writer, state, add, notes } = setUp(0);
  await Promise.all(["a1", "a2", "a3", "b1"].map((text) => writer.write(() => add(text), text[0])));
  expect([state.commits, notes()]).toEqual([4, ["a1", "b1", "a2", "a3"]]);
});

test("a lane of quick jobs does not fall behind lanes of slow ones", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const { writer } = setUp(20);
  const jobs = (lane, milliseconds) =>
    Array.from({ length: 20 }, () => writer.write(() => (now += milliseconds), lane));
  const [slow, slower, quick] = [jobs("slow", 20), jobs("slower", 30), jobs("quick", 0.125)];
  expect(Math.max(...(await Promise.all(quick)))).toBe(20 + 30 + 20 * 0.125);
  await Promise.all([...slow, ...slower]);
});
