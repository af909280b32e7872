import { eq, sql } from "drizzle-orm";
import type { TokenStore } from "../../stores/tokens.ts";
import type { Database } from "../database.ts";
import { tokens } from "../tables/tokens.ts";

export function tokenStore(db: Database): TokenStore {
  const byId = db
    .select()
    .from(tokens)
    .where(eq(tokens.id, sql.placeholder("id")))
    .prepare();
  return {
    find(id) {
      return byId.get({ id });
    },

    findByHash(tokenHash) {
      return db.select().from(tokens).where(eq(tokens.tokenHash, tokenHash)).get();
    },

    list() {
      return db.select().from(tokens).orderBy(sql`rowid DESC`).all();
    },

    insert(token) {
      db.insert(tokens).values(token).run();
    },

    update(id, change) {
      db.update(tokens).set(change).where(eq(tokens.id, id)).run();
    },
  };
}
