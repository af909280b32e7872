import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import { type Logger, pino } from "pino";
import type { Config } from "./config.ts";
import { Events } from "./events.ts";
import { Log } from "./log/log.ts";
import { type Network, post } from "./notifications/network.ts";
import { databaseFile, prepareDataFolder } from "./storage/data-folder.ts";
import { type Database, openDatabase } from "./storage/database.ts";
import { sqliteTransactions } from "./storage/transactions.ts";
import { Writer } from "./storage/writer.ts";

/** What every feature works with. */
export interface Service {
  config: Config;
  /** Milliseconds since 1970. */
  clock(): number;
  network: Network;
  logger: Logger;
  db: Database;
  writer: Writer;
  log: Log;
  events: Events;
  /** Aborted when the service begins to shut down. */
  stopping: AbortSignal;
  beginStopping(): void;
  /** Lets queued writes finish, then closes the database. */
  close(): Promise<void>;
}

export interface ServiceOptions {
  config: Config;
  migrationsFolder: string;
  clock?: () => number;
  network?: Network;
}

/** Opens the data folder without listening. Host commands may do this beside a running service. */
export async function openService({
  config,
  migrationsFolder,
  clock = Date.now,
  network = post,
}: ServiceOptions): Promise<Service> {
  prepareDataFolder(config.dataDir);
  const logger = pino({ level: config.logLevel, base: null, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
  const db = openDatabase(databaseFile(config.dataDir), migrationsFolder);
  const writer = new Writer(sqliteTransactions(db.$client), (err) => logger.error({ err }, "A write failed"));
  const events = new Events(writer);
  const stopper = new AbortController();
  setMaxListeners(0, stopper.signal);
  const close = async (): Promise<void> => {
    stopper.abort();
    writer.close();
    // The callers of those last jobs still read what they answer with.
    await setImmediate();
    db.$client.close();
  };
  try {
    const log = await Log.open(db, writer, () => events.changed("log"));
    return {
      config,
      clock,
      network,
      logger,
      db,
      writer,
      log,
      events,
      stopping: stopper.signal,
      beginStopping: () => stopper.abort(),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** State that a feature keeps in memory, one for each service. */
export function perService<State>(create: (service: Service) => State): (service: Service) => State {
  const states = new WeakMap<Service, State>();
  return (service) => {
    let state = states.get(service);
    if (!state) {
      state = create(service);
      states.set(service, state);
    }
    return state;
  };
}

/** A copy in memory of what the database holds, emptied whenever the two may differ. */
export function databaseCache<Value>(): (service: Service) => Map<string, Value> {
  return perService(({ writer }) => {
    const cache = new Map<string, Value>();
    writer.onStale(() => cache.clear());
    return cache;
  });
}
