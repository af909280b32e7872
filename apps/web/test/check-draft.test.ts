import { canonicalJson, challengeOf, ExactNumber, randomId } from "@sayso/protocol";
import { expect, test } from "vitest";
import { checkDraft, Mismatch } from "../src/signing/check-draft.ts";

const ORIGIN = "https://sayso.example";
const [agentId, other, personId, requestId] = ["agt", "agt", "per", "req"].map(randomId);
const time = "2026-01-01T00:00:00.000Z";
const mandate = { name: "M", max: new ExactNumber("9007199254740993") };
const grant = { role: "auditor", agentIds: [] };
const request = { id: requestId, agentId, callHash: "0".repeat(64) };

function draftOf(type, content, origin = ORIGIN) {
  const statement = canonicalJson({
    v: 1,
    type,
    content,
    origin,
    fingerprint: "0".repeat(64),
    nonce: "n",
    issuedAt: time,
    expiresAt: time,
  });
  return { id: randomId("dft"), statement, options: { challenge: challengeOf(statement) } };
}

const CASES = [
  {
    input: { type: "mandate", agentId, mandate, baseVersion: 2 },
    content: { agentId, agentName: "A", version: 3, mandate },
    lies: [{ agentId: other }, { version: 4 }, { mandate: { name: "M", max: 9007199254740992 } }],
  },
  {
    input: { type: "approval", requestIds: [requestId], usableForSeconds: 3600 },
    content: { requests: [request], usableForSeconds: 3600 },
    lies: [
      { usableForSeconds: 86_400 },
      { requests: [request, { ...request, id: randomId("req") }] },
      { requests: [request, request] },
    ],
  },
  {
    input: { type: "role", personId, grant },
    content: { personId, personName: "P", grant },
    lies: [{ grant: { role: "admin", agentIds: [] } }, { personId: randomId("per") }],
  },
  { input: { type: "unfreeze", agentId }, content: { agentId }, lies: [{ agentId: null }, { agentId: other }] },
];

test.each(CASES)("a $input.type draft must say what was asked for", ({ input, content, lies }) => {
  expect(checkDraft(draftOf(input.type, content), input, ORIGIN).content).toEqual(content);
  for (const lie of lies)
    expect(() => checkDraft(draftOf(input.type, { ...content, ...lie }), input, ORIGIN)).toThrow(Mismatch);
});

test("a draft of another type, for another origin or with another challenge is refused", () => {
  const input = { type: "unfreeze", agentId };
  const honest = draftOf("unfreeze", { agentId });
  for (const draft of [
    draftOf("role", { personId, personName: "P", grant }),
    draftOf("unfreeze", { agentId }, "https://other.example"),
    { ...honest, options: { challenge: challengeOf("other") } },
  ]) {
    expect(() => checkDraft(draft, input, ORIGIN)).toThrow(Mismatch);
  }
});
