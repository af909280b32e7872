import {
  closeSync,
  copyFileSync,
  createReadStream,
  createWriteStream,
  existsSync,
  fsyncSync,
  linkSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { isoTime } from "@sayso/protocol";
import { recordRestore } from "../core/restores.ts";
import type { ServiceOptions } from "../open-service.ts";
import type { Service } from "../service.ts";
import { databaseFile, lockDataFolder, prepareDataFolder } from "../storage/data-folder.ts";
import { openChecked } from "./check.ts";
import { hasDatabase, refuseRootInOthersFolder } from "./host.ts";
import { type Losses, lossesOf } from "./losses.ts";
import { unseal } from "./seal.ts";
import { newestEntry } from "./store.ts";

/** A backup that has passed its checks, and what restoring it would do. */
export interface RestorePlan {
  /** Without a seal, that of the newest entry. */
  time: number;
  /** False for a bare database, such as the copy made before a migration. */
  sealed: boolean;
  entries: number;
  /** `undefined` if nobody had enrolled. */
  fingerprint: string | undefined;
  openRequests: number;
  losses: Losses;
}

export interface RestoreOptions extends ServiceOptions {
  source: string | Readable;
  /** Checks the backup in a temporary folder. The service may be running. */
  checkOnly: boolean;
  goAhead(plan: RestorePlan): Promise<boolean>;
}

function markRestored(service: Service, { time, losses }: RestorePlan): Promise<void> {
  const lostRestoredAt = losses.kind === "same_service" ? losses.restoredAt : 0;
  return service.writer.write(() => {
    service.stores.people.deleteSignIns();
    recordRestore(service, { backupTime: time, lostRestoredAt, detected: false });
  });
}

/** There is a whole database under the usual name at every moment. Gives the place of the one that was there. */
function swapIn(staged: string, dataDir: string): string | undefined {
  const live = databaseFile(dataDir);
  const stamp = isoTime(Date.now()).replace(/[-:]|\.\d+/g, "");
  const kept = hasDatabase(dataDir) ? databaseFile(mkdtempSync(join(dataDir, `replaced-${stamp}-`))) : undefined;
  for (const ending of ["", "-wal"]) if (kept && existsSync(live + ending)) linkSync(live + ending, kept + ending);
  for (const ending of ["-wal", "-shm"]) rmSync(live + ending, { force: true });
  renameSync(staged, live);
  for (const path of process.platform === "win32" ? [] : [live, dataDir]) {
    const descriptor = openSync(path, "r");
    fsyncSync(descriptor);
    closeSync(descriptor);
  }
  return kept;
}

async function stage(source: string | Readable, staged: string): Promise<number | undefined> {
  const input = typeof source === "string" ? createReadStream(source) : source;
  await pipeline(input, createWriteStream(staged, { mode: 0o600 }));
  const time = await unseal(staged);
  const isBare = time === undefined && typeof source === "string";
  if (isBare && existsSync(`${source}-wal`)) copyFileSync(`${source}-wal`, `${staged}-wal`);
  return time;
}

async function prepare({ source, goAhead, checkOnly, ...options }: RestoreOptions, folder: string): Promise<boolean> {
  const { dataDir } = options.config;
  const sealedAt = await stage(source, databaseFile(folder));
  const service = await openChecked({ ...options, config: { ...options.config, dataDir: folder, logLevel: "silent" } });
  try {
    const { db, stores, log } = service;
    const plan: RestorePlan = {
      time: sealedAt ?? newestEntry(db.$client)?.time ?? service.clock(),
      sealed: sealedAt !== undefined,
      entries: log.head.size,
      fingerprint: stores.log.currentRoot()?.fingerprint,
      openRequests: stores.requests.open().length,
      losses: hasDatabase(dataDir) ? lossesOf(databaseFile(dataDir), db.$client) : { kind: "no_data" },
    };
    if (!(await goAhead(plan)) || checkOnly) return false;
    await markRestored(service, plan);
    return true;
  } finally {
    await service.close();
  }
}

/** All the work is done on a copy, which takes the database's place last. */
export async function restoreBackup(options: RestoreOptions): Promise<{ restored: boolean; kept?: string }> {
  const { dataDir } = options.config;
  if (!options.checkOnly) {
    refuseRootInOthersFolder(dataDir);
    prepareDataFolder(dataDir);
  }
  const unlock = options.checkOnly ? undefined : lockDataFolder(dataDir);
  const folder = mkdtempSync(join(options.checkOnly ? tmpdir() : dataDir, ".restoring-"));
  try {
    const restored = await prepare(options, folder);
    return { restored, kept: restored ? swapIn(databaseFile(folder), dataDir) : undefined };
  } finally {
    rmSync(folder, { recursive: true, force: true });
    unlock?.();
  }
}
