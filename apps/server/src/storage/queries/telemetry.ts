import type { TelemetryStore } from "../../stores/telemetry.ts";
import type { Database } from "../database.ts";
import { telemetry } from "../tables/telemetry.ts";

export function telemetryStore(db: Database): TelemetryStore {
  return {
    readNext() {
      return db.select().from(telemetry).get()?.next;
    },

    saveNext(next) {
      db.insert(telemetry).values({ id: 1, next }).onConflictDoUpdate({ target: telemetry.id, set: { next } }).run();
    },
  };
}
