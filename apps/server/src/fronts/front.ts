import type { RunningServer } from "../server.ts";

export type CloseFront = () => Promise<void>;

/** What gives the service an HTTPS name that a phone can open. */
export interface Front {
  /** The settings that the service needs behind this front. */
  env: NodeJS.ProcessEnv;
  open(server: RunningServer): Promise<CloseFront>;
}
