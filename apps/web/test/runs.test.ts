import { expect, test } from "vitest";
import { shortRepository } from "../src/runs/labels.ts";
import { runLabel } from "../src/runs/standing.ts";

test.each([
  [0, {}, "Finished"],
  [75, { held: 1 }, "Ended waiting"],
  [77, { denied: 1 }, "Refused"],
  [75, {}, "Failed"],
  [77, {}, "Failed"],
  [1, { held: 1, denied: 1 }, "Failed"],
])("a run that exited with %i after the calls %j is %s", (exitCode, calls, text) => {
  const run = { state: "ended", exitCode, pendingRequests: 0, calls: { held: 0, denied: 0, ...calls } };
  expect(runLabel(run).text).toBe(text);
  expect(runLabel({ ...run, pendingRequests: 1 }).text).toBe("Needs you");
});

test.each(["https://git.example.com/acme/shop.git", "git@git.example.com:acme/shop", "/srv/acme/shop.git/"])(
  "%s is acme/shop",
  (repository) => expect(shortRepository(repository)).toBe("acme/shop"),
);
