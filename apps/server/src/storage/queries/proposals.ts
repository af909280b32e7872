import { SaysoError } from "@sayso/protocol";
import { and, desc, eq, getTableColumns, lt } from "drizzle-orm";
import type { ProposalStore } from "../../stores/proposals.ts";
import type { Database } from "../database.ts";
import { proposals } from "../tables/proposals.ts";

const { document: _, ...summary } = getTableColumns(proposals);

export function proposalStore(db: Database): ProposalStore {
  return {
    get(id) {
      const proposal = db.select().from(proposals).where(eq(proposals.id, id)).get();
      if (!proposal) throw new SaysoError("not_found", "There is no such proposal.");
      return proposal;
    },

    list(state, limit, before = Number.MAX_SAFE_INTEGER) {
      const isWanted = and(state && eq(proposals.state, state), lt(proposals.index, before));
      return db.select(summary).from(proposals).where(isWanted).orderBy(desc(proposals.index)).limit(limit).all();
    },

    insert(proposal) {
      db.insert(proposals).values(proposal).run();
    },

    update(id, change) {
      db.update(proposals).set(change).where(eq(proposals.id, id)).run();
    },
  };
}
