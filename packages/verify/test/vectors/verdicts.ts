import { hashCall, randomId } from "@sayso/protocol";
import { AGENT, HOUR, newPerson, OTHER_AGENT } from "../support/log-builder.ts";
import { bash, DEPLOYS, deploy, READ, REFUNDS, read, refund, SECRETS, TESTS, write } from "../support/sample.ts";

/** Signs a mandate of these rules, then does the rest. */
const under = (rules, act) => (log) => void act(log, log.mandate(rules));
/** Holds a write, then does the rest. */
const holding = (act) => under([SECRETS], (log) => act(log, log.hold(write())));
const allowRead = (log, fields?, attached?) => log.decide(read(), "allow", ["read"], fields, attached);
/** Signs one mandate for these agents, each given as [id, version]. */
function signForAll(log, rules, ...versions) {
  const agents = versions.map(([agentId, version]) => ({ agentId, agentName: "fleet-bot", version }));
  const hash = log.sign("mandate", { agents, mandate: { name: "Fleet", rules } });
  for (const { agentId } of agents) log.mandates.set(agentId, hash);
  return hash;
}
const twoNeeded = (log) => log.hold(deploy(), ["deploys"], { approvalsNeeded: 2 });
/** Approves `make`, and lets a retry with these arguments use the approval. */
const retrying =
  (args, evaluator = 2) =>
  (log) => {
    log.mandate([], { language: evaluator === 2 ? 2 : undefined });
    const request = log.hold(bash("make"), [], { evaluator });
    const used = { cause: "approval", requestId: request.id, heldCallHash: request.callHash, evaluator };
    const retry = { ...bash("make"), arguments: { command: "make", ...args } };
    log.decide(retry, "allow", [], { ...used, approvals: [log.approve(request)] });
  };
const RUN = randomId("run");
/** Signs a rule for RUN alone, and allows its call in this run. */
const allowingIn = (run) => (log) => {
  log.mandate([{ ...READ, run: RUN }], { language: 2 });
  allowRead(log, { evaluator: 2, run });
};

/** Logs, well signed, whose last entry does not follow from those before. */
export const VERDICT_REFUSALS = [
  [
    "shared-mandate-used-by-an-unnamed-agent",
    "wrong_mandate",
    (log) => void allowRead(log, { mandate: signForAll(log, [READ], [OTHER_AGENT, 1], [randomId("agt"), 1]) }),
  ],
  [
    "shared-mandate-skips-a-version",
    "wrong_mandate",
    (log) => void signForAll(log, [READ], [AGENT, 1], [OTHER_AGENT, 2]),
  ],
  [
    "shared-mandate-names-an-agent-twice",
    "invalid_statement",
    (log) => void signForAll(log, [READ], [AGENT, 1], [AGENT, 2]),
  ],
  [
    "approver-unfreezes-another-agent-too",
    "not_authorised",
    (log) =>
      void log.sign(
        "unfreeze",
        { agentIds: [AGENT, OTHER_AGENT] },
        { by: log.invite("Approver", "approver", [AGENT]) },
      ),
  ],
  [
    "allows-a-denied-call",
    "verdict_mismatch",
    under([READ, SECRETS], (log) => log.decide(read("/srv/.env"), "allow", ["read"])),
  ],
  ["allows-a-held-call", "verdict_mismatch", under([READ], (log) => log.decide(write(), "allow", ["read"]))],
  ["allows-without-a-mandate", "verdict_mismatch", (log) => void log.decide(read(), "allow", [])],
  [
    "allows-a-chained-command",
    "verdict_mismatch",
    under([TESTS], (log) => log.decide(bash("npm test && touch x"), "allow", ["tests"])),
  ],
  [
    "allows-under-an-expired-rule",
    "verdict_mismatch",
    under([{ ...READ, expiresAt: "2027-01-04T08:00:00.000Z" }], (log) => allowRead(log)),
  ],
  ["names-another-rule", "verdict_mismatch", under([READ, SECRETS], (log) => log.decide(read(), "allow", ["secrets"]))],
  ["denies-an-allowed-call", "verdict_mismatch", under([READ], (log) => log.decide(read(), "deny", ["read"]))],
  ["holds-for-too-few", "verdict_mismatch", under([DEPLOYS], (log) => log.hold(deploy(), ["deploys"]))],
  [
    "passes-a-limit",
    "verdict_mismatch",
    under([REFUNDS], (log) => [60, 41].map((sum) => log.decide(refund(sum), "allow", ["refunds"]))),
  ],
  [
    "uses-an-older-mandate",
    "wrong_mandate",
    under([READ], (log, older) => log.mandate([]) && allowRead(log, { mandate: older })),
  ],
  [
    "uses-another-agents-mandate",
    "wrong_mandate",
    under([READ], (log, mandate) => allowRead(log, { agentId: OTHER_AGENT, mandate })),
  ],
  ["skips-a-mandate-version", "wrong_mandate", (log) => void log.mandate([READ], { version: 2 })],
  [
    "uses-a-revoked-mandate",
    "wrong_mandate",
    under(
      [READ],
      (log, mandate) =>
        log.append({ type: "mandate_revoked", by: log.owner.id, agentId: AGENT, mandate }) && allowRead(log),
    ),
  ],
  [
    "uses-a-mandate-from-before-a-recovery",
    "wrong_mandate",
    under([READ], (log, mandate) => {
      log.found(newPerson("Owner"));
      allowRead(log, { mandate });
    }),
  ],
  [
    "allows-while-frozen",
    "agent_stopped",
    under([READ], (log) => log.append({ type: "freeze", by: log.owner.id, agentId: null }) && allowRead(log)),
  ],
  [
    "allows-a-revoked-agent",
    "agent_stopped",
    under([READ], (log) => log.append({ type: "agent_revoked", by: log.owner.id, agentId: AGENT }) && allowRead(log)),
  ],
  [
    "allows-with-a-denying-cause",
    "invalid_entry",
    under([], (log) => log.decide(write(), "allow", [], { cause: "frozen" })),
  ],
  ["evaluator-unknown", "unsupported_version", under([READ], (log) => allowRead(log, { evaluator: 999 }))],
  ["entry-with-unknown-field", "invalid_entry", under([READ], (log) => allowRead(log, { note: "" }))],
  ["call-swapped", "call_mismatch", under([READ], (log) => allowRead(log, {}, { call: read("/srv/b.txt") }))],
  ["call-left-out", "call_missing", under([READ], (log) => allowRead(log, {}, {}))],
  ["call-erased-by-nothing", "call_missing", under([READ], (log) => allowRead(log, {}, { erasedBy: 99 }))],
  ["approval-invented", "approval_missing", holding((log, request) => log.use(request, ["1".repeat(64)]))],
  ["approval-absent", "quorum_not_met", holding((log, request) => log.use(request, []))],
  [
    "approval-for-another-call",
    "approval_mismatch",
    holding((log, request) => log.use({ ...request, call: write("/srv/b.txt") }, [log.approve(request)])),
  ],
  ["approval-for-a-retry-of-another-command", "approval_mismatch", retrying({ command: "make clean" })],
  ["approval-for-a-retry-under-language-1", "approval_mismatch", retrying({ timeout: 5 }, 1)],
  ["allows-under-another-runs-rule", "verdict_mismatch", allowingIn(randomId("run"))],
  [
    "approval-for-no-request",
    "request_not_open",
    holding((log, request) => log.approve({ ...request, id: randomId("req") })),
  ],
  [
    "edit-not-signed",
    "approval_mismatch",
    holding((log, request) => log.use(request, [log.approve(request)], write("/srv/b.txt"))),
  ],
  [
    "edit-that-is-denied",
    "verdict_mismatch",
    holding((log, request) => log.use(request, [log.approve(request, { edit: write("/.env") })], write("/.env"))),
  ],
  [
    "approval-used-twice",
    "request_not_open",
    holding((log, request) => {
      const approvals = [log.approve(request)];
      log.use(request, approvals);
      log.use(request, approvals);
    }),
  ],
  [
    "approval-used-again-after-a-new-hold",
    "approval_missing",
    holding((log, request) => {
      const approvals = [log.approve(request)];
      log.use(request, approvals);
      log.use(log.hold(write(), [], { requestId: request.id }), approvals);
    }),
  ],
  [
    "approval-used-after-a-denial",
    "request_not_open",
    holding((log, request) => {
      const approvals = [log.approve(request)];
      log.append({ type: "denial", agentId: AGENT, requestId: request.id, personId: log.owner.id });
      log.use(request, approvals);
    }),
  ],
  [
    "approval-used-too-late",
    "approval_late",
    holding((log, request) => {
      const approvals = [log.approve(request)];
      log.now += HOUR;
      log.use(request, approvals);
    }),
  ],
  [
    "request-approved-too-late",
    "approval_late",
    holding((log, request) => {
      log.now += 24 * HOUR;
      log.approve(request);
    }),
  ],
  [
    "approval-used-against-a-newer-deny-rule",
    "verdict_mismatch",
    holding((log, request) => {
      const approvals = [log.approve(request)];
      log.mandate([{ id: "stop", effect: "deny", tool: "*" }]);
      log.use({ ...request, rules: ["stop"] }, approvals);
    }),
  ],
  [
    "approval-used-after-its-signer-was-removed",
    "approval_withdrawn",
    holding((log, request) => {
      const by = log.invite("Approver", "approver", [AGENT]);
      const approvals = [log.approve(request, { by })];
      log.append({ type: "person_removed", by: log.owner.id, personId: by.id });
      log.use(request, approvals);
    }),
  ],
  [
    "quorum-of-one-person-twice",
    "quorum_not_met",
    under([DEPLOYS], (log) => {
      const phone = newPerson("Owner", "ES256", log.owner.id);
      log.sign("passkey", { passkey: phone.passkey });
      const request = twoNeeded(log);
      log.use(request, [log.approve(request), log.approve(request, { by: phone })]);
    }),
  ],
  [
    "quorum-counts-a-vote-from-before-an-edit",
    "approval_missing",
    under([DEPLOYS], (log) => {
      const [by, request, edit] = [
        log.invite("Approver", "approver", [AGENT]),
        twoNeeded(log),
        { ...deploy(), arguments: { to: "staging" } },
      ];
      log.use(request, [log.approve(request), log.approve(request, { by, edit })], edit);
    }),
  ],
];

/** Honest logs that a hasty verifier would refuse. */
export const VERDICT_ACCEPTANCES = [
  [
    "shared-mandate-with-a-limit-for-each",
    (log) => {
      signForAll(log, [REFUNDS], [AGENT, 1], [OTHER_AGENT, 1]);
      for (const agentId of [AGENT, OTHER_AGENT]) log.decide(refund(60), "allow", ["refunds"], { agentId });
    },
  ],
  [
    "quorum-of-two-and-a-later-removal",
    under([DEPLOYS], (log) => {
      const [by, request] = [log.invite("Approver", "approver", [AGENT]), twoNeeded(log)];
      log.use(request, [log.approve(request), log.approve(request, { by })]);
      log.append({ type: "person_removed", by: log.owner.id, personId: by.id });
    }),
  ],
  [
    "edited-call",
    holding((log, request) => log.use(request, [log.approve(request, { edit: write("/b") })], write("/b"))),
  ],
  ["retry-with-another-timeout", retrying({ timeout: 5 })],
  ["rule-for-one-run", allowingIn(RUN)],
  ["shell-command", under([TESTS], (log) => log.decide(bash("npm test -- --run"), "allow", ["tests"]))],
  [
    "limit-reached-then-freed",
    under([REFUNDS], (log) => {
      log.decide(refund(60), "allow", ["refunds"]);
      const request = log.hold(refund(41), ["refunds"]);
      log.use(request, [log.approve(request)]);
      log.decide(refund(40), "allow", ["refunds"]);
      log.now += 24 * HOUR;
      log.decide(refund(100), "allow", ["refunds"]);
    }),
  ],
  [
    "unfrozen-and-a-clock-that-steps-back",
    under([READ], (log) => {
      log.append({ type: "freeze", by: log.owner.id, agentId: AGENT });
      log.decide(read(), "deny", ["read"], { cause: "frozen" });
      log.sign("unfreeze", { agentId: AGENT });
      log.now -= HOUR;
      allowRead(log);
    }),
  ],
  ["call-erased", under([READ], (log) => log.erase({ callHash: hashCall(read()).hash }, [allowRead(log)]))],
  [
    "recovery",
    under([READ], (log) => {
      log.found(newPerson("Owner"));
      log.mandate([READ]);
      allowRead(log);
    }),
  ],
];
