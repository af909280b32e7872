import { canonicalJson, challengeOf, parseStatement, type Statement } from "@sayso/protocol";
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
    const { agentId, mandate, version } = statement.content;
    const follows = input.baseVersion === undefined || version === input.baseVersion + 1;
    return agentId === input.agentId && follows && sameJson(mandate, input.mandate);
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
    return statement.content.agentId === (input.agentId ?? null);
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
