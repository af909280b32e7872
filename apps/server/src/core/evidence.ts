import { agentsNamedIn, type Evidence, parseEntry, parseStatement, SaysoError, type Statement } from "@sayso/protocol";
import { encodeProof } from "@sayso/verify/log";
import type { Core } from "./core.ts";

/** These entries, from the root that `subject` stands under, with every change to its people and passkeys up to the last. */
export function evidenceFor({ stores, log }: Core, wanted: number[], subject = Math.max(...wanted)): Evidence {
  const root = stores.log.rootAt(subject)?.index ?? 0;
  const indexes = wanted.filter((index) => index >= root);
  const last = Math.max(...indexes.filter((index) => stores.log.rootAt(index)?.index === root));
  const { checkpoint, prover } = log.head;
  return {
    v: 1,
    format: "sayso-evidence",
    checkpoint,
    entries: [...new Set([root, ...stores.log.rosterChanges(root, last), ...indexes])]
      .sort((a, b) => a - b)
      .map((index) => ({ index, entry: log.entry(index), proof: encodeProof(prover.inclusion(index)) })),
  };
}

function concerns(statement: Statement, agentId: string): boolean {
  if (statement.type === "mandate") return agentsNamedIn(statement.content).some((named) => named.agentId === agentId);
  if (statement.type === "approval") return statement.content.requests.some((request) => request.agentId === agentId);
  return statement.type === "restore";
}

/** An agent gets the statements that concern it, and cannot tell another's from one that does not exist. */
export function statementEvidence(core: Core, hash: string, agentId: string): Evidence {
  const row = core.stores.log.findStatement(hash);
  const entry = row && parseEntry(core.log.entry(row.index));
  if (!row || entry?.type !== "statement" || !concerns(parseStatement(entry.statement), agentId)) {
    throw new SaysoError("not_found", "This agent has no statement with that hash.");
  }
  return evidenceFor(core, [row.index]);
}
