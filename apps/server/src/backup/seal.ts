// A backup is a SQLite database with one more line at its end, which SQLite ignores:
// "sayso-backup VERSION TIME CHECKSUM", the checksum being the SHA-256 of all bytes before it.
import { createHash } from "node:crypto";
import { appendFileSync, createReadStream, statSync, truncateSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { isoTime, SaysoError } from "@sayso/protocol";
import { SEALED_MARK } from "./store.ts";

const SQLITE_HEADER = "SQLite format 3\0";
const MARK_OFFSET = 68;
const LONGEST_SEAL = 256;
const SEAL = /\nsayso-backup (\d+) (.+) ([0-9a-f]{64})\n$/;

export class InvalidBackup extends SaysoError {
  readonly problem: string;

  constructor(problem: string, cause?: unknown) {
    super("invalid_backup", `The backup ${problem}. Nothing was changed.`, { cause });
    this.problem = problem;
  }
}

async function checksum(file: string, length: number): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file, { end: length - 1 })) hash.update(chunk);
  return hash.digest("hex");
}

export async function seal(file: string, time: number): Promise<void> {
  appendFileSync(file, `\nsayso-backup 1 ${isoTime(time)} `);
  appendFileSync(file, `${await checksum(file, statSync(file).size)}\n`, { flush: true });
}

/** Checks the seal and cuts it off. Gives the backup's time, or `undefined` for a database that never had one. */
export async function unseal(file: string): Promise<number | undefined> {
  const { size } = statSync(file);
  const header = await buffer(createReadStream(file, { end: MARK_OFFSET + 3 }));
  if (header.length < MARK_OFFSET + 4 || !header.toString("latin1").startsWith(SQLITE_HEADER)) {
    throw new InvalidBackup(
      "is not a file that `sayso backup` wrote. If it is compressed or encrypted, undo that first",
    );
  }
  const tail = await buffer(createReadStream(file, { start: Math.max(0, size - LONGEST_SEAL) }));
  const [line, version, time = "", sum = ""] = SEAL.exec(tail.toString("latin1")) ?? [];
  if (!line) {
    if (header.readUInt32BE(MARK_OFFSET) === SEALED_MARK)
      throw new InvalidBackup("is cut short, or its end was changed");
    return undefined;
  }
  if (version !== "1") throw new InvalidBackup(`has format ${version}, and this Sayso reads format 1. Upgrade first`);
  if ((await checksum(file, size - sum.length - 1)) !== sum)
    throw new InvalidBackup("is damaged: its checksum does not match");
  truncateSync(file, size - line.length);
  return Date.parse(time);
}
