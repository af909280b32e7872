import { setTimeout } from "node:timers/promises";
import {
  canonicalJson,
  challengeOf,
  isoTime,
  type JsonObject,
  randomId,
  randomToken,
  SaysoError,
  type StatementType,
  sha256Hex,
} from "@sayso/protocol";
import type { Draft, DraftInput, Signed } from "@sayso/protocol/api";
import { LRUCache } from "lru-cache";
import { type SignedIn, signedInAs } from "../access/sign-ins.ts";
import { type Core, perService } from "../core.ts";
import { notePasskeyUse, requestOptions, requireVerifiable, verifyAssertion } from "../passkeys/assertion.ts";
import { CEREMONY_MS } from "../passkeys/challenges.ts";
import { passkeyRefused } from "../passkeys/refusal.ts";
import { withVerdicts } from "../verdicts/verdicts.ts";
import { planApproval } from "./approval.ts";
import { mandateConflict, planMandate } from "./mandate.ts";
import { planPasskey, planRole } from "./people.ts";
import type { FollowUp, Plan, Planner } from "./plan.ts";
import { planRestore } from "./restore.ts";
import { planToken } from "./token.ts";
import { planUnfreeze } from "./unfreeze.ts";

const PLANNERS: { [Type in StatementType]: Planner<Type> } = {
  mandate: planMandate,
  approval: planApproval,
  passkey: planPasskey,
  role: planRole,
  unfreeze: planUnfreeze,
  token: planToken,
  restore: planRestore,
};

/** The signer's answer waits this long for what follows from a statement, so that their next page shows it. */
const FOLLOW_UP_WAIT_MS = 5000;

interface OpenDraft {
  input: DraftInput;
  content: string;
  statement: string;
  personId: string;
  origin: string;
  expiresAt: number;
}

const draftsOf = perService(
  () => new LRUCache<string, OpenDraft>({ max: 10_000, maxSize: 64 * 2 ** 20, ttl: CEREMONY_MS }),
);

function plan(core: Core, person: SignedIn, input: DraftInput, now: number): Plan<StatementType> {
  return (PLANNERS[input.type] as Planner<StatementType>)(core, person, input, now);
}

export async function draftStatement(core: Core, person: SignedIn, origin: string, input: DraftInput): Promise<Draft> {
  const now = core.clock();
  const { content } = await withVerdicts(() => plan(core, person, input, now));
  const expiresAt = now + CEREMONY_MS;
  const statement = canonicalJson({
    v: 1,
    type: input.type,
    content,
    fingerprint: core.stores.log.currentFingerprint(),
    origin,
    nonce: randomToken(),
    issuedAt: isoTime(now),
    expiresAt: isoTime(expiresAt),
  });
  const id = randomId("stm");
  const draft = { input, content: canonicalJson(content), statement, personId: person.id, origin, expiresAt };
  draftsOf(core).set(id, draft, { size: 2 * statement.length + canonicalJson(input).length });
  return {
    id,
    statement,
    options: requestOptions(challengeOf(statement), origin, core.stores.people.passkeysOf(person.id)),
  };
}

export async function signStatement(core: Core, signer: SignedIn, id: string, response: JsonObject): Promise<Signed> {
  const { stores, log } = core;
  const draft = draftsOf(core).get(id);
  if (draft?.personId !== signer.id) throw statementExpired();
  const { input, statement } = draft;
  const used = await verifyAssertion(core, response, draft.origin, challengeOf(statement));
  if (used.passkey.personId !== signer.id) throw passkeyRefused("it belongs to someone else.");
  await requireVerifiable(used, statement, draft.origin);
  const hash = sha256Hex(statement);
  const job = (): Signed & { followUp?: FollowUp } => {
    const now = core.clock();
    if (now >= draft.expiresAt || stores.log.findStatement(hash)) throw statementExpired();
    const { content, carryOut } = plan(core, signedInAs(core, signer.tokenHash), input, now);
    if (canonicalJson(content) !== draft.content) throw outdated(input.type);
    const { id: passkeyId } = notePasskeyUse(core, used);
    const { index } = log.append({ type: "statement", statement, assertion: used.assertion }, now);
    stores.log.insertStatement({ index, hash, type: input.type, personId: signer.id });
    return { hash, index, followUp: carryOut({ index, hash, passkeyId }) };
  };
  const { followUp, ...signed } = await withVerdicts(() => core.writer.write(job));
  draftsOf(core).delete(id);
  // The statement stands whatever becomes of this. The writer reports its own failures.
  if (followUp) await Promise.race([followUp().catch(() => {}), setTimeout(FOLLOW_UP_WAIT_MS, 0, { ref: false })]);
  return signed;
}

function statementExpired(): SaysoError {
  return new SaysoError("statement_expired", "This statement was already signed, or is too old. Draft it again.");
}

function outdated(type: StatementType): SaysoError {
  if (type === "mandate") return mandateConflict();
  if (type === "approval")
    return new SaysoError("request_changed", "Someone edited this call in the meantime. Read it again.");
  return new SaysoError("conflict", "Something changed in the meantime. Draft the statement again.");
}
