import { LIMITS, SaysoError } from "@sayso/protocol";
import { requireAdmin } from "../access/rights.ts";
import type { Planner } from "./plan.ts";

const DAY_MS = 24 * 3600 * 1000;

export const planToken: Planner<"token"> = (core, person, { name, scopes: asked, usableUntil, tokenHash }, now) => {
  const { tokens } = core.stores;
  requireAdmin(person.grant);
  const end = Date.parse(usableUntil);
  if (end <= now || end > now + LIMITS.longestTokenDays * DAY_MS) {
    throw new SaysoError("invalid_input", `usableUntil must lie within the next ${LIMITS.longestTokenDays} days.`);
  }
  const id = `tok_${tokenHash.slice(0, 24)}`;
  if (tokens.find(id)) throw new SaysoError("conflict", "This token has been signed for before. Make a new one.");
  const scopes = [...new Set(asked)];
  return {
    content: { tokenId: id, name, scopes, usableUntil, tokenHash },
    carryOut({ passkeyId }) {
      const made = { createdAt: now, createdBy: person.id, passkeyId };
      tokens.insert({ id, name, tokenHash, scopes, ...made, usableUntil: end, lastUsedAt: null, revokedAt: null });
      core.events.changed("people");
    },
  };
};
