import type { CoreStores } from "../stores/stores.ts";
import type { Events } from "./events.ts";
import type { Log } from "./log/log.ts";
import type { Threads } from "./scheduling/threads.ts";
import type { Writer } from "./scheduling/writer.ts";

/** What deciding, a request's life and every change of authority work with. It knows neither HTTP nor SQL. */
export interface Core {
  /** The origin at which people reach the service. */
  publicUrl: string;
  /** Milliseconds since 1970. */
  clock(): number;
  stores: CoreStores;
  writer: Writer;
  log: Log;
  events: Events;
  threads: Threads;
  /** Aborted when the service begins to shut down. */
  stopping: AbortSignal;
}

/** State that is kept in memory, one for each running service. */
export function perService<State, Owner extends Core = Core>(create: (core: Owner) => State): (core: Owner) => State {
  const states = new WeakMap<Owner, State>();
  return (core) => {
    let state = states.get(core);
    if (!state) {
      state = create(core);
      states.set(core, state);
    }
    return state;
  };
}

/** A copy in memory of what the database holds, emptied whenever the two may differ. */
export function databaseCache<Value>(): (core: Core) => Map<string, Value> {
  return perService(({ writer }) => {
    const cache = new Map<string, Value>();
    writer.onStale(() => cache.clear());
    return cache;
  });
}
