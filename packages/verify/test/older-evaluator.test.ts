import { expect, test, vi } from "vitest";
import { describeCaveats } from "../src/replay/index.ts";
import { LogBuilder } from "./support/log-builder.ts";
import { READ, read, verifyText, write } from "./support/sample.ts";

// As this verifier will be once the evaluator has been corrected.
vi.mock("@sayso/mandate", async (original) => ({ ...(await original()), EVALUATOR_VERSION: 2 }));

test("a correction to the evaluator does not condemn an old log, and is no excuse for a new one", async () => {
  const log = new LogBuilder();
  log.mandate([READ]);
  log.decide(read(), "allow", ["read"], { evaluator: 1 });
  log.decide(write(), "allow", ["read"], { evaluator: 1 });
  expect(describeCaveats(await verifyText(log.export(), log))).toEqual([
    "1 verdict could not be replayed: an older evaluator made it, and the present one differs.",
  ]);
  log.decide(write(), "allow", ["read"], { evaluator: 2 });
  await expect(verifyText(log.export(), log)).rejects.toMatchObject({ code: "verdict_mismatch", place: { index: 4 } });
});
