import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import { pino } from "pino";
import type { Config } from "./config.ts";
import { Events } from "./core/events.ts";
import { Log } from "./core/log/log.ts";
import { Writer } from "./core/scheduling/writer.ts";
import { type Network, post } from "./network/post.ts";
import type { Service } from "./service.ts";
import { databaseFile, prepareDataFolder } from "./storage/data-folder.ts";
import { type Database, openDatabase } from "./storage/database.ts";
import { sqliteStores } from "./storage/stores.ts";
import { sqliteTransactions } from "./storage/transactions.ts";
import type { Stores } from "./stores/stores.ts";
import { ownThread, ThreadPool } from "./threads/pool.ts";

/** The whole service, as the program that starts it sees it. */
export interface OpenService extends Service<Stores> {
  db: Database;
  beginStopping(): void;
  /** Lets queued writes finish, then closes the database. */
  close(): Promise<void>;
}

export interface ServiceOptions {
  config: Config;
  migrationsFolder: string;
  clock?: () => number;
  network?: Network;
  /** The bundle of `worker.ts`. Without it, slow work is done on the service's own thread. */
  workerProgram?: string;
}

/** Opens the data folder without listening. Host commands may do this beside a running service. */
export async function openService({
  config,
  migrationsFolder,
  clock = Date.now,
  network = post,
  workerProgram,
}: ServiceOptions): Promise<OpenService> {
  prepareDataFolder(config.dataDir);
  const logger = pino({ level: config.logLevel, base: null, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
  const db = openDatabase(databaseFile(config.dataDir), migrationsFolder);
  const transactions = sqliteTransactions(db.$client);
  const writer = new Writer(transactions, (err) => logger.error({ err }, "A write failed"));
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
    const stores = sqliteStores(db);
    const log = await Log.open(stores.log, writer, () => events.changed("log"));
    return {
      config,
      publicUrl: config.publicUrl,
      clock,
      network,
      logger,
      db,
      health: transactions,
      stores,
      writer,
      log,
      events,
      threads: workerProgram ? new ThreadPool(workerProgram, stopper.signal) : ownThread,
      stopping: stopper.signal,
      beginStopping: () => stopper.abort(),
      close,
    };
  } catch (error) {
    await close();
    throw transactions.storageFailure(error) ?? error;
  }
}
