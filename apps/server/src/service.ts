import type { Logger } from "pino";
import type { Config } from "./config.ts";
import type { Core } from "./core/core.ts";
import type { Network } from "./network/post.ts";
import type { CoreStores } from "./stores/stores.ts";
import type { StorageHealth } from "./stores/transactions.ts";

/** What a feature works with: the core, its surroundings, and the stores that are the feature's own. */
export interface Service<OwnStores = unknown> extends Core {
  config: Config;
  network: Network;
  logger: Logger;
  health: StorageHealth;
  stores: CoreStores & OwnStores;
}
