import { expect, test } from "vitest";
import { standingOf } from "../src/requests/standing.ts";

const base = { approvals: [], approvalsNeeded: 1, denial: null, closure: null, outcome: null };

test.each([
  [{ state: "approved" }, "Approved, unused", "Nothing has run yet"],
  [{ state: "used" }, "Used", "No outcome has been reported"],
  [{ state: "used", outcome: "ok" }, "Used", "Its client reports that the call succeeded"],
  [{ state: "used", outcome: "unknown" }, "Used", "does not know how the call ended"],
  [{ state: "used", outcome: "not_forwarded" }, "Used, not run", "never reached the tool"],
  [{ state: "expired", closure: "expired" }, "Expired", "not approved in time"],
  [{ state: "expired", closure: "expired", approvals: [{}] }, "Expired", "the agent did not come back"],
  [{ state: "expired", closure: "revoked" }, "Withdrawn", "revoked"],
  [{ state: "expired", closure: "restored" }, "Withdrawn", "restored from a backup"],
  [{ state: "denied", closure: "denied_by_mandate" }, "Denied", "The mandate now denies"],
  [{ state: "released", closure: "allowed_by_mandate" }, "Now allowed", "needs no answer"],
])("%j reads as %s", (request, label, words) => {
  expect(standingOf({ ...base, ...request })).toMatchObject({ label, sentence: expect.stringContaining(words) });
});
