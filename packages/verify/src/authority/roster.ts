import {
  decidesFor,
  type Entry,
  type EntryOf,
  fingerprintOf,
  freezesLiftedBy,
  type Grant,
  type Passkey,
  parseStatement,
  SaysoError,
  type Statement,
  sha256Hex,
  visibleText,
} from "@sayso/protocol";
import { verifyAssertion } from "./assertion.ts";

/** A statement, and who signed it with what rights at its place in the log. */
export interface VerifiedStatement {
  hash: string;
  index: number;
  time: number;
  statement: Statement;
  personId: string;
  personName: string;
  grant: Grant;
}

interface Member {
  name: string;
  grant: Grant;
}

/** Who may sign what under one root. Give it the later entries in log order. */
export class Roster {
  readonly fingerprint: string;
  private readonly people = new Map<string, Member>();
  private readonly passkeys = new Map<string, Passkey>();
  /** Each statement's hash, and the passkey that signed it. */
  private readonly signedWith = new Map<string, string>();

  constructor({ root, personName }: EntryOf<"root">) {
    this.fingerprint = fingerprintOf(root);
    this.people.set(root.passkey.personId, { name: personName, grant: { role: "admin", agentIds: [] } });
    this.passkeys.set(root.passkey.id, root.passkey);
  }

  /** Whether an approval's passkey and its signer's right to decide for this agent have both lasted until now. */
  stillBacks({ hash, personId }: VerifiedStatement, agentId: string): boolean {
    const signer = this.people.get(personId);
    const passkey = this.passkeys.get(this.signedWith.get(hash) ?? "");
    return signer !== undefined && passkey?.personId === personId && decidesFor(signer.grant, agentId);
  }

  /** Removals only narrow, so they count without a signature. Other entries are passed over. */
  applyRemoval(entry: Entry): void {
    if (entry.type === "passkey_removed") this.passkeys.delete(entry.passkeyId);
    if (entry.type !== "person_removed") return;
    this.people.delete(entry.personId);
    for (const [id, { personId }] of this.passkeys) if (personId === entry.personId) this.passkeys.delete(id);
  }

  /** Checks a statement against the people and passkeys of this moment, then lets it change them. */
  async admit(entry: EntryOf<"statement">, index: number): Promise<VerifiedStatement> {
    const statement = parseStatement(entry.statement);
    const hash = sha256Hex(entry.statement);
    const time = Date.parse(entry.time);
    if (statement.fingerprint !== this.fingerprint) {
      throw new SaysoError("fingerprint_mismatch", "The statement was signed for another fingerprint.");
    }
    const passkey = this.passkeys.get(entry.assertion.credentialId);
    const signer = passkey && this.people.get(passkey.personId);
    if (!passkey || !signer) {
      throw new SaysoError("unknown_passkey", "The statement's passkey was never endorsed, or had been removed.");
    }
    await verifyAssertion(entry.assertion, { text: entry.statement, origin: statement.origin, passkey });
    if (time > Date.parse(statement.expiresAt)) {
      throw new SaysoError("statement_late", "The statement entered the log after it had expired.");
    }
    if (this.signedWith.has(hash)) {
      throw new SaysoError("statement_repeated", "The statement is in the log a second time.");
    }
    if (!maySign(passkey.personId, signer.grant, statement)) {
      throw new SaysoError(
        "not_authorised",
        `${visibleText(signer.name)} (${signer.grant.role}) had no right to sign this ${statement.type} statement.`,
      );
    }
    this.signedWith.set(hash, passkey.id);
    this.carryOut(statement);
    return { hash, index, time, statement, personId: passkey.personId, personName: signer.name, grant: signer.grant };
  }

  private carryOut({ type, content }: Statement): void {
    if (type === "role") {
      if (!this.people.has(content.personId)) throw impossible("gives a role to someone who is not a member");
      this.people.set(content.personId, { name: content.personName, grant: content.grant });
    } else if (type === "passkey") {
      const { passkey, newPerson } = content;
      if (this.passkeys.has(passkey.id)) throw impossible("endorses a passkey that is in use already");
      if (newPerson && this.people.has(passkey.personId)) throw impossible("brings in someone who is a member already");
      if (newPerson) this.people.set(passkey.personId, newPerson);
      this.passkeys.set(passkey.id, passkey);
    }
  }
}

function maySign(personId: string, grant: Grant, { type, content }: Statement): boolean {
  if (type === "approval") return content.requests.every(({ agentId }) => decidesFor(grant, agentId));
  if (type === "passkey" && !content.newPerson) return content.passkey.personId === personId;
  if (grant.role === "admin") return true;
  return type === "unfreeze" && freezesLiftedBy(content).every((id) => id !== null && decidesFor(grant, id));
}

function impossible(what: string): SaysoError {
  return new SaysoError("invalid_statement", `The statement ${what}.`);
}
