// What the host commands use. It leaves out the HTTP server.
export { type Config, readConfig } from "../config.ts";
export { requireDatabase } from "./host.ts";
export type { Losses } from "./losses.ts";
export { beginRecovery } from "./recovery.ts";
export { type RestorePlan, rehearseRestore, restoreBackup } from "./restore.ts";
export { takeBackup } from "./take.ts";
