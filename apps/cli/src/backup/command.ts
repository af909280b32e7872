import { createReadStream, existsSync, mkdtempSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { SaysoError } from "@sayso/protocol";
import { type Config, readConfig, requireDatabase, takeBackup } from "@sayso/server/backup";
import { counted } from "../shared/words.ts";

export const usage = `Usage: sayso backup FILE [--force]

Saves one consistent snapshot of SAYSO_DATA_DIR, while the service runs or not. It holds the signing key and calls'
arguments, unencrypted, so only this user may read it. With - as FILE it goes to standard output.
It is checked by a trial restore, which for a moment needs as much space again.

  --force    Replace FILE if it exists`;

function checkTarget(file: string, dataDir: string, force: boolean): void {
  if (!existsSync(dirname(file))) throw new SaysoError("file_unwritable", `There is no folder ${dirname(file)}.`);
  if (realpathSync(dirname(file)) === realpathSync(dataDir) && /^sayso\.(db(-\w+)?|lock|used)$/i.test(basename(file))) {
    throw new SaysoError("file_unwritable", `${file} is the service's own file. Choose another name.`);
  }
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile())
    throw new SaysoError("file_unwritable", `${file} is not a file. Name one, or give -.`);
  if (existing && !force)
    throw new SaysoError("file_unwritable", `${file} exists. Choose another name, or add --force.`);
}

/** A backup appears under its name only once it is whole, and a trial restore has taken it. */
async function save(config: Config, file: string | undefined): Promise<number> {
  const folder = mkdtempSync(join(file ? dirname(file) : config.dataDir, ".sayso-backup-"));
  try {
    const draft = join(folder, "backup");
    const entries = await takeBackup({ config, migrationsFolder: join(__dirname, "../../migrations") }, draft);
    if (file) renameSync(draft, file);
    else await pipeline(createReadStream(draft), process.stdout, { end: false });
    return entries;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: { force: { type: "boolean" } }, allowPositionals: true });
  const [name] = positionals;
  if (!name || positionals.length > 1) throw new SaysoError("usage", "Name one file.");
  if (name === "-" && process.stdout.isTTY)
    throw new SaysoError("usage", "Send the backup to a file or a pipe, not a terminal.");
  const config = readConfig(process.env);
  const { dataDir } = config;
  requireDatabase(dataDir);
  const file = name === "-" ? undefined : resolve(name);
  if (file) checkTarget(file, dataDir, values.force ?? false);

  const entries = await save(config, file).catch((cause: NodeJS.ErrnoException) => {
    if (!cause.code || cause instanceof SaysoError) throw cause;
    throw new SaysoError("file_unwritable", `No backup was made: ${cause.message}.`, { cause });
  });
  const saved = `Saved ${counted(entries, "log entry", "log entries")} and the service's keys`;
  if (file) console.log(`${saved} to ${file}. Keep it as safe as the service itself.`);
  else console.error(`${saved}.`);
  return 0;
}
