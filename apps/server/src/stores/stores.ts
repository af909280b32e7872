// What the service needs of a database. `storage/` provides it with SQLite, and nothing else knows that.
// Every method is synchronous, so that a write job reads, checks and writes with nothing in between.

import type { AgentStore } from "./agents.ts";
import type { AuditStore } from "./audit.ts";
import type { DecisionStore } from "./decisions.ts";
import type { DestinationStore } from "./destinations.ts";
import type { InsightStore } from "./insights.ts";
import type { LinkStore } from "./links.ts";
import type { LogStore } from "./log.ts";
import type { MandateStore } from "./mandates.ts";
import type { OutboxStore } from "./outbox.ts";
import type { PeopleStore } from "./people.ts";
import type { ProposalStore } from "./proposals.ts";
import type { RequestStore } from "./requests.ts";
import type { RetentionStore } from "./retention.ts";
import type { RunStore } from "./runs.ts";
import type { TelemetryStore } from "./telemetry.ts";
import type { TokenStore } from "./tokens.ts";

/** What the core keeps. A feature may read these too, and changes them through the core. */
export interface CoreStores {
  agents: AgentStore;
  decisions: DecisionStore;
  links: LinkStore;
  log: LogStore;
  mandates: MandateStore;
  people: PeopleStore;
  proposals: ProposalStore;
  requests: RequestStore;
  runs: RunStore;
  tokens: TokenStore;
}

/** Each of the others belongs to one feature, which names it in its `Service`. */
export interface Stores extends CoreStores {
  audit: AuditStore;
  insights: InsightStore;
  retention: RetentionStore;
  destinations: DestinationStore;
  outbox: OutboxStore;
  telemetry: TelemetryStore;
}
