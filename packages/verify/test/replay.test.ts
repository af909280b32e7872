import { canonicalJson, hashCall, randomId, SaysoError } from "@sayso/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeCaveats, verifyFile } from "../src/replay/index.ts";
import { LogBuilder } from "./support/log-builder.ts";
import { DEPLOYS, deploy, READ, REFUNDS, read, refund, sampleLog, verifyText, write } from "./support/sample.ts";

const log = sampleLog();
const lines = log.lines();
const refused = (text) => expect(verifyText(text, log)).rejects.toBeInstanceOf(SaysoError);

describe("an export is refused after", () => {
  test("any line is dropped, repeated or swapped with another", async () => {
    for (const [at, line] of lines.entries()) {
      await refused(log.export(lines.toSpliced(at, 1)));
      await refused(log.export(lines.toSpliced(at, 0, line)));
      for (let other = 0; other < at; other++)
        await refused(log.export(lines.with(at, lines[other]).with(other, line)));
    }
  });

  test("it is cut anywhere", async () => {
    const text = log.export().trimEnd();
    await fc.assert(
      fc.asyncProperty(fc.noBias(fc.nat(text.length - 1)), async (at) => void (await refused(text.slice(0, at)))),
    );
  });
});

test.each([
  ["an export", log.export().trimEnd()],
  ["evidence", canonicalJson(log.evidence([0, 1, 4, 5, 6, 7]))],
])("no character of %s can be changed", async (_, text) => {
  await verifyText(text, log);
  const change = fc.tuple(fc.noBias(fc.nat(text.length - 1)), fc.constantFrom(...'019azAZ"{}[],:\\é'));
  const property = fc.asyncProperty(change, async ([at, character]) => {
    fc.pre(text[at] !== character);
    await refused(text.slice(0, at) + character + text.slice(at + 1));
  });
  await fc.assert(property, { numRuns: 400 });
});

test("chunks may end anywhere, and a line ends only at a line feed", async () => {
  const unicode = new LogBuilder();
  unicode.hold(read("/é漢🙂\u2028\u2029\r"));
  const bytes = Buffer.from(`\uFEFF\r\n${unicode.export().replaceAll("\n", "\r\n\r\n")}`);
  const report = await verifyFile(
    [...bytes].map((byte) => Uint8Array.of(byte)),
    { fingerprints: [unicode.fingerprint] },
  );
  expect(report.counts.held).toBe(1);
});

test("a line that never ends is refused at the limit", async () => {
  let mebibytes = 0;
  function* endless() {
    for (const chunk = Buffer.alloc(2 ** 20, "x"); ; mebibytes++) yield chunk;
  }
  await expect(verifyFile(endless(), { fingerprints: [] })).rejects.toMatchObject({ code: "too_large" });
  expect(mebibytes).toBe(64);
});

test.each([
  ["UTF-16", Buffer.from(`\uFEFF${log.export()}`, "utf16le"), "invalid_utf8"],
  ["a page of HTML", "<!doctype html>", "invalid_json"],
  ["a problem document", '{"code":"sign_in_required"}', "invalid_export"],
  ["deep nesting", "[".repeat(20_000), "too_deep"],
  ["a bare receipt", log.receipt(2), "evidence_needed"],
])("%s is refused by name", async (_, text, code) => {
  await expect(verifyText(text, log)).rejects.toMatchObject({ code });
});

test("a bare receipt needs the root that the fingerprint pins", async () => {
  expect((await verifyText(log.receipt(2), log, { root: log.root })).notReplayed.receiptOnly).toBe(1);
  const other = sampleLog();
  await expect(verifyText(other.receipt(2), log, { root: other.root })).rejects.toMatchObject({
    code: "fingerprint_mismatch",
  });
});

test("a call without a context finds the same call with one, and says so", async () => {
  const hooked = new LogBuilder();
  hooked.hold({ ...write(), context: { cwd: "/srv" } });
  const find = (call) => verifyText(hooked.export(), hooked, { call });
  expect((await find(write())).findings).toMatchObject([{ match: "apartFromContext" }]);
  await expect(find({ ...write(), context: { cwd: "/" } })).rejects.toMatchObject({ code: "call_not_found" });
});

test("the report keeps the newest approved calls, and counts the rest", async () => {
  const busy = new LogBuilder();
  for (let n = 0; n < 53; n++) {
    const request = busy.hold(write(`/${n}`));
    busy.use(request, [busy.approve(request)]);
  }
  const { findings, findingsLeftOut, counts } = await verifyText(busy.export(), busy);
  expect([findings.length, findingsLeftOut, counts.allowedByApproval, findings.at(-1).index]).toEqual([50, 3, 53, 159]);
});

test("a clock that steps back is pointed out", async () => {
  const backdated = new LogBuilder();
  backdated.now -= 120_000;
  backdated.hold(write());
  expect(describeCaveats(await verifyText(backdated.export(), backdated))).toEqual([
    expect.stringContaining("steps back 1 time."),
  ]);
});

describe("erasing a call does not excuse", () => {
  async function afterErasure(act) {
    const erased = new LogBuilder();
    const [call, index] = act(erased);
    erased.erase({ callHash: hashCall(call).hash }, [index]);
    return verifyText(erased.export(), erased).catch(({ code }) => code);
  }

  test("an allow without a mandate", async () => {
    expect(await afterErasure((log) => [read(), log.decide(read(), "allow", ["read"])])).toBe("verdict_mismatch");
  });

  test("an allow by a rule that the mandate does not have", async () => {
    const act = (log) => log.mandate([READ, DEPLOYS]) && [write(), log.decide(write(), "allow", ["deploys"])];
    expect(await afterErasure(act)).toBe("verdict_mismatch");
  });

  test("too few approvals", async () => {
    const act = (log) => {
      log.mandate([DEPLOYS]);
      const request = log.hold(deploy(), ["deploys"], { approvalsNeeded: 2 });
      return [deploy(), log.use(request, [log.approve(request)])];
    };
    expect(await afterErasure(act)).toBe("quorum_not_met");
  });

  test("passing a limit on the number of calls", async () => {
    const act = (log) => {
      log.mandate([{ ...REFUNDS, limit: { per: "24h", calls: 1 } }]);
      const first = log.decide(refund(1), "allow", ["refunds"]);
      log.decide(refund(2), "allow", ["refunds"]);
      return [refund(1), first];
    };
    expect(await afterErasure(act)).toBe("verdict_mismatch");
  });
});

describe("an approval that a retry with another hash used", () => {
  const make = (args) => ({ server: "builtin", tool: "Bash", arguments: { command: "make", ...args } });

  function logOf(retry, language = 2, held = make()) {
    const built = new LogBuilder();
    built.mandate([], { language: language === 2 ? 2 : undefined });
    const request = built.hold(held, [], { evaluator: language });
    const approvals = [built.approve(request)];
    const used = { cause: "approval", requestId: request.id, heldCallHash: request.callHash, approvals };
    built.decide(retry, "allow", [], { ...used, evaluator: language });
    return built;
  }
  const replayed = (built) => verifyText(built.export(), built);

  test("replays if the two differ in what has no effect", async () => {
    const report = await replayed(logOf(make({ timeout: 5 })));
    expect(report).toMatchObject({ counts: { allowedByApproval: 1 }, notReplayed: { erased: 0 } });
  });

  test("is refused for another call, and under language 1", async () => {
    for (const built of [logOf(make({ command: "make clean" })), logOf(make({ timeout: 5 }), 1)])
      await expect(replayed(built)).rejects.toMatchObject({ code: "approval_mismatch" });
  });

  test("is refused if either call is of a kind that only its hash identifies, though the other is erased", async () => {
    const pay = { server: "bank", tool: "pay", arguments: { amount: 1 } };
    for (const [built, type] of [
      [logOf(make(), 2, pay), "decision"],
      [logOf(pay), "hold"],
    ]) {
      built.erase({ callHash: hashCall(make()).hash }, [built.records.findIndex(({ entry }) => entry.type === type)]);
      await expect(replayed(built)).rejects.toMatchObject({ code: "approval_mismatch" });
    }
  });

  test("counts as not replayed once the held call is erased", async () => {
    const built = logOf(make({ timeout: 5 }));
    built.erase({ callHash: hashCall(make()).hash }, [built.records.findIndex(({ entry }) => entry.type === "hold")]);
    expect((await replayed(built)).notReplayed.erased).toBe(2);
  });
});

test("a rule for one run excuses no allow in another run, or in none", async () => {
  const [run, other] = [randomId("run"), randomId("run")];
  const allowedIn = (id) => {
    const built = new LogBuilder();
    built.mandate([{ id: "once", effect: "allow", tool: "push", run }], { language: 2 });
    built.decide({ server: "git", tool: "push", arguments: {} }, "allow", ["once"], { evaluator: 2, run: id });
    return verifyText(built.export(), built);
  };
  expect((await allowedIn(run)).ok).toBe(true);
  for (const id of [other, undefined]) await expect(allowedIn(id)).rejects.toMatchObject({ code: "verdict_mismatch" });
});

test("law 4: only an admin signs for a service token", async () => {
  const built = new LogBuilder();
  const usableUntil = "2100-01-01T00:00:00.000Z";
  const token = { tokenId: randomId("tok"), name: "CI", scopes: ["audit"], usableUntil, tokenHash: "0".repeat(64) };
  built.sign("token", token);
  expect((await verifyText(built.export(), built)).ok).toBe(true);
  built.sign("token", token, { by: built.invite("Ada", "approver") });
  await expect(verifyText(built.export(), built)).rejects.toMatchObject({ code: "not_authorised" });
});
