import { expect, onTestFinished, test, vi } from "vitest";
import { Outcomes } from "../src/service/outcomes.ts";

test("an outcome after a quiet spell is sent at once, and those close behind it go together", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const sent = [];
  const outcomes = new Outcomes({ report: async (report) => sent.push(report.outcomes.map(({ nonce }) => nonce)) });
  const addThenWait = async (nonce, milliseconds) => {
    outcomes.add(nonce, "ok");
    await vi.advanceTimersByTimeAsync(milliseconds);
  };
  await addThenWait("a", 1);
  await addThenWait("b", 100);
  expect(sent).toEqual([["a"]]);
  await addThenWait("c", 1000);
  await addThenWait("d", 1);
  expect(sent).toEqual([["a"], ["b", "c"], ["d"]]);
});
