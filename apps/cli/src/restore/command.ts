import { statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { SaysoError } from "@sayso/protocol";
import { readConfig, rehearseRestore, restoreBackup } from "@sayso/server/backup";
import { confirm } from "../shared/confirm.ts";
import { explainPlan } from "./explain.ts";

export const usage = `Usage: sayso restore FILE

Checks a backup, says what going back to it would undo, and puts it in SAYSO_DATA_DIR. Stop the service first.
The database that it replaces is kept. With - as FILE it reads standard input.

  --dry-run    Check and explain only. The service may be running.
  -y, --yes    Do not ask first. Without a terminal, nothing is asked.`;

export async function run(args: string[]): Promise<number> {
  const options = { yes: { type: "boolean", short: "y" }, "dry-run": { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [file] = positionals;
  if (!file || positionals.length > 1) throw new SaysoError("usage", "Name one file.");
  if (file !== "-" && statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw new SaysoError("file_unreadable", `There is no file ${file}.`);
  }
  const config = readConfig(process.env);
  const service = { config, migrationsFolder: join(__dirname, "../../migrations") };
  const source = file === "-" ? process.stdin : file;

  const restore = async (): ReturnType<typeof restoreBackup> => {
    if (values["dry-run"]) {
      console.log(explainPlan(await rehearseRestore(service, source)));
      return { restored: false };
    }
    return restoreBackup(service, source, async (plan) => {
      console.log(explainPlan(plan));
      return values.yes || confirm(`Restore it into ${config.dataDir}?`);
    });
  };
  const { restored, kept } = await restore().catch((cause: NodeJS.ErrnoException) => {
    throw cause.syscall
      ? new SaysoError("data_folder_unusable", `The restore failed: ${cause.message}.`, { cause })
      : cause;
  });

  if (!restored) {
    console.log("Nothing was changed.");
    return 0;
  }
  console.log(`Restored into ${config.dataDir}.${kept ? ` The database that was there is kept as ${kept}.` : ""}`);
  console.log("Next: start the service, sign in as an admin, repeat any revocations, and acknowledge the restore.");
  return 0;
}
