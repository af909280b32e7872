import { randomId } from "@sayso/protocol";
import { AGENT, newPerson, ORIGIN, OTHER_AGENT } from "../support/log-builder.ts";
import { READ, write } from "../support/sample.ts";

const base64url = (bytes) => Buffer.from(bytes).toString("base64url");

/** A mandate whose assertion is changed after it was made. */
function altered(part, change) {
  const assert = (challenge, authenticator) => {
    const assertion = authenticator.assert(challenge, ORIGIN);
    return { ...assertion, [part]: base64url(change(Buffer.from(assertion[part], "base64url"))) };
  };
  return (log) => void log.mandate([READ], { assert });
}

const asserted = (assert) => (log) => void log.mandate([READ], { assert });
const quirky = (quirks) => asserted((challenge, key) => key.assert(challenge, ORIGIN, quirks));
const enveloped = (envelope) => (log) => void log.mandate([READ], { envelope });

/** Logs whose last statement does not count, each as [name, error code, what is done to a new log]. */
export const STATEMENT_REFUSALS = [
  ["challenge-of-another-text", "bad_assertion", asserted((_, key) => key.assert("b3RoZXI", ORIGIN))],
  ["made-at-another-origin", "bad_assertion", asserted((challenge, key) => key.assert(challenge, `${ORIGIN}:8443`))],
  ["made-for-another-rp-id", "bad_assertion", quirky({ rpId: "other.example" })],
  ["made-in-a-frame", "bad_assertion", quirky({ crossOrigin: true })],
  ["user-not-verified", "bad_assertion", quirky({ userVerified: false })],
  ["user-not-present", "bad_assertion", altered("authenticatorData", (data) => data.with(32, 0x04))],
  ["authenticator-data-cut", "bad_assertion", altered("authenticatorData", (data) => data.subarray(0, 36))],
  ["registration-ceremony", "bad_assertion", altered("clientDataJSON", (data) => `${data}`.replace(".get", ".create"))],
  ["client-data-not-json", "bad_assertion", altered("clientDataJSON", () => "{")],
  ["signature-altered", "bad_passkey_signature", altered("signature", (data) => data.with(20, data[20] ^ 1))],
  ["signed-for-another-service", "fingerprint_mismatch", enveloped({ fingerprint: "0".repeat(64) })],
  ["statement-expired", "statement_late", enveloped({ expiresAt: "2027-01-04T08:00:00.000Z" })],
  ["statement-with-unknown-field", "invalid_statement", enveloped({ note: "" })],
  ["statement-version-2", "unsupported_version", enveloped({ v: 2 })],
  ["passkey-never-endorsed", "unknown_passkey", (log) => void log.mandate([READ], { by: newPerson("Stranger") })],
  [
    "passkey-endorses-itself",
    "unknown_passkey",
    (log) => {
      const planted = newPerson("Owner", "ES256", log.owner.id);
      log.sign("passkey", { passkey: planted.passkey }, { by: planted });
    },
  ],
  [
    "passkey-removed-before",
    "unknown_passkey",
    (log) => {
      const phone = newPerson("Owner", "ES256", log.owner.id);
      log.sign("passkey", { passkey: phone.passkey });
      log.append({ type: "passkey_removed", by: log.owner.id, passkeyId: phone.passkey.id });
      log.mandate([READ], { by: phone });
    },
  ],
  [
    "person-removed-before",
    "unknown_passkey",
    (log) => {
      const admin = log.invite("Second admin", "admin");
      log.append({ type: "person_removed", by: log.owner.id, personId: admin.id });
      log.mandate([READ], { by: admin });
    },
  ],
  [
    "endorsement-replayed-after-removal",
    "statement_repeated",
    (log) => {
      const admin = log.invite("Second admin", "admin");
      log.append({ type: "person_removed", by: log.owner.id, personId: admin.id });
      log.append({ ...log.records[1].entry });
    },
  ],
  [
    "admin-demoted-before",
    "not_authorised",
    (log) => {
      const admin = log.invite("Second admin", "admin");
      log.sign("role", { personId: admin.id, personName: admin.name, grant: { role: "auditor", agentIds: [] } });
      log.mandate([READ], { by: admin });
    },
  ],
  [
    "approver-signs-mandate",
    "not_authorised",
    (log) => void log.mandate([READ], { by: log.invite("Approver", "approver", [AGENT]) }),
  ],
  [
    "approver-invites",
    "not_authorised",
    (log) => void log.invite("Friend", "approver", [], { by: log.invite("Approver", "approver") }),
  ],
  [
    "auditor-approves",
    "not_authorised",
    (log) => void log.approve(log.hold(write()), { by: log.invite("Auditor", "auditor", [AGENT]) }),
  ],
  [
    "approver-of-another-agent",
    "not_authorised",
    (log) => void log.approve(log.hold(write()), { by: log.invite("Approver", "approver", [OTHER_AGENT]) }),
  ],
  [
    "passkey-endorsed-for-someone-else",
    "not_authorised",
    (log) =>
      void log.sign("passkey", { passkey: newPerson("", "ES256", log.invite("Approver", "approver").id).passkey }),
  ],
  [
    "role-for-a-stranger",
    "invalid_statement",
    (log) =>
      void log.sign("role", { personId: randomId("per"), personName: "", grant: { role: "admin", agentIds: [] } }),
  ],
];
