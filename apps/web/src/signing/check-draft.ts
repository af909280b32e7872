import {
  agentsNamedIn,
  canonicalJson,
  challengeOf,
  freezesLiftedBy,
  parseStatement,
  type Statement,
} from "@sayso/protocol";
import type { Draft, DraftInput } from "@sayso/protocol/api";

/** What the service drafted is not what the page shows. */
export class Mismatch extends Error {
  constructor(what: string) {
    super(`Nothing was signed: ${what}. Reload the page. If this stays, check the service before you trust it.`);
  }
}

export function sameJson(a: unknown, b: unknown): boolean {
  return canonicalJson(a) === canonicalJson(b);
}

function says(statement: Statement, input: DraftInput): boolean {
  if (statement.type === "mandate" && input.type === "mandate") {
    const named = agentsNamedIn(statement.content);
    const follows = named.every(
      ({ agentId, version }) => version - 1 === (input.baseVersions?.[agentId] ?? input.baseVersion ?? version - 1),
    );
    const sameAgents = sameJson(
      named.map(({ agentId }) => agentId),
      input.agentIds ?? [input.agentId],
    );
    return sameAgents && follows && sameJson(statement.content.mandate, input.mandate);
  }
  if (statement.type === "approval" && input.type === "approval") {
    const { requests, usableForSeconds } = statement.content;
    const sameRequests = sameJson(requests.map(({ id }) => id).sort(), input.requestIds.toSorted());
    return sameRequests && usableForSeconds === (input.usableForSeconds ?? usableForSeconds);
  }
  if (statement.type === "role" && input.type === "role") {
    return statement.content.personId === input.personId && sameJson(statement.content.grant, input.grant);
  }
  if (statement.type === "unfreeze" && input.type === "unfreeze") {
    return sameJson(freezesLiftedBy(statement.content), input.agentIds ?? [input.agentId ?? null]);
  }
  if (statement.type === "token" && input.type === "token") {
    const { tokenId: _, ...token } = statement.content;
    return sameJson({ type: "token", ...token }, input);
  }
  return statement.type === input.type;
}

/** Reads a draft's text, and throws unless the passkey would sign that very text and it says what was asked for. */
export function checkDraft(draft: Draft, input: DraftInput, origin: string): Statement {
  const statement = parseStatement(draft.statement);
  if (draft.options.challenge !== challengeOf(draft.statement))
    throw new Mismatch("the passkey was asked to sign some other text");
  if (statement.origin !== origin) throw new Mismatch("the statement is for another address");
  if (!says(statement, input)) throw new Mismatch("the statement differs from what you asked for");
  return statement;
}
