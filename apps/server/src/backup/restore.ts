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

type Source = string | Readable;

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

async function stage(source: Source, staged: string): Promise<number | undefined> {
  const input = typeof source === "string" ? createReadStream(source) : source;
  await pipeline(input, createWriteStream(staged, { mode: 0o600 }));
  const time = await unseal(staged);
  const isBare = time === undefined && typeof source === "string";
  if (isBare && existsSync(`${source}-wal`)) copyFileSync(`${source}-wal`, `${staged}-wal`);
  return time;
}

/** Does all the work of a restore on a copy in `folder`, which is then ready to take the database's place. */
async function restoreInto(folder: string, options: ServiceOptions, source: Source): Promise<RestorePlan> {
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
    await markRestored(service, plan);
    return plan;
  } finally {
    await service.close();
  }
}

async function inScratchFolder<Result>(parent: string, use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(parent, ".restoring-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A whole restore whose result is thrown away. The service may be running. */
export function rehearseRestore(options: ServiceOptions, source: Source, parent = tmpdir()): Promise<RestorePlan> {
  return inScratchFolder(parent, (folder) => restoreInto(folder, options, source));
}

export async function restoreBackup(
  options: ServiceOptions,
  source: Source,
  goAhead: (plan: RestorePlan) => Promise<boolean>,
): Promise<{ restored: boolean; kept?: string }> {
  const { dataDir } = options.config;
  refuseRootInOthersFolder(dataDir);
  prepareDataFolder(dataDir);
  const unlock = lockDataFolder(dataDir);
  return inScratchFolder(dataDir, async (folder) => {
    const restored = await goAhead(await restoreInto(folder, options, source));
    return { restored, kept: restored ? swapIn(databaseFile(folder), dataDir) : undefined };
  }).finally(unlock);
}
