import { QueryObserver } from "@tanstack/react-query";
import { expect, onTestFinished, test } from "vitest";
import { queryClient, refresh } from "../src/api/client.ts";

test("a change that is announced while a screen first loads is not lost", async () => {
  let state = "pending";
  let arrive = () => {};
  const slowly = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  async function queryFn() {
    const read = state;
    await slowly;
    return read;
  }
  const screen = new QueryObserver(queryClient, { queryKey: ["requests", "one"], queryFn });
  onTestFinished(screen.subscribe(() => {}));

  state = "denied";
  const refreshed = refresh(["requests"]);
  arrive();
  await refreshed;
  expect(screen.getCurrentResult().data).toBe("denied");
});
