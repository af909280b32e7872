import type { Stores } from "../stores/stores.ts";
import type { Database } from "./database.ts";
import { agentStore } from "./queries/agents.ts";
import { auditStore } from "./queries/audit.ts";
import { decisionStore } from "./queries/decisions.ts";
import { destinationStore } from "./queries/destinations.ts";
import { insightStore } from "./queries/insights.ts";
import { linkStore } from "./queries/links.ts";
import { logStore } from "./queries/log.ts";
import { mandateStore } from "./queries/mandates.ts";
import { outboxStore } from "./queries/outbox.ts";
import { peopleStore } from "./queries/people.ts";
import { proposalStore } from "./queries/proposals.ts";
import { requestStore } from "./queries/requests.ts";
import { retentionStore } from "./queries/retention.ts";
import { runStore } from "./queries/runs.ts";
import { telemetryStore } from "./queries/telemetry.ts";
import { tokenStore } from "./queries/tokens.ts";

export function sqliteStores(db: Database): Stores {
  return {
    agents: agentStore(db),
    decisions: decisionStore(db),
    links: linkStore(db),
    log: logStore(db),
    mandates: mandateStore(db),
    people: peopleStore(db),
    proposals: proposalStore(db),
    requests: requestStore(db),
    runs: runStore(db),
    tokens: tokenStore(db),
    audit: auditStore(db),
    insights: insightStore(db),
    retention: retentionStore(db),
    destinations: destinationStore(db),
    outbox: outboxStore(db),
    telemetry: telemetryStore(db),
  };
}
