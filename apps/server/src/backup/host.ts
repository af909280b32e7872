import { statSync } from "node:fs";
import { SaysoError } from "@sayso/protocol";
import { databaseFile } from "../storage/data-folder.ts";

export function hasDatabase(dataDir: string): boolean {
  try {
    return Boolean(statSync(databaseFile(dataDir), { throwIfNoEntry: false })?.size);
  } catch (cause) {
    const message = `${dataDir} cannot be read (${(cause as NodeJS.ErrnoException).code}). Run this as the service's user.`;
    throw new SaysoError("data_folder_unusable", message, { cause });
  }
}

/** A mistyped folder must not pass for a new, empty service. */
export function requireDatabase(dataDir: string): void {
  if (hasDatabase(dataDir)) return;
  throw new SaysoError(
    "data_folder_unusable",
    `${dataDir} holds no Sayso data. Set SAYSO_DATA_DIR to the service's folder.`,
  );
}

/** Files that root made there would lock the service out. */
export function refuseRootInOthersFolder(dataDir: string): void {
  const owner = statSync(dataDir, { throwIfNoEntry: false })?.uid;
  if (process.getuid?.() !== 0 || !owner) return;
  throw new SaysoError(
    "data_folder_unusable",
    `${dataDir} belongs to uid ${owner}. Run this as that user, not as root.`,
  );
}
