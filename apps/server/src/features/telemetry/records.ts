import { canonicalJson, type EntryOf, parseEntry } from "@sayso/protocol";
import { storedCall } from "../../core/stored-calls.ts";
import type { Service } from "../../service.ts";
import type { DecisionRow } from "../../stores/decisions.ts";

const LARGEST_SENT_CALL = 16 * 1024;

const WORDING = {
  allow: { verb: "allowed", severityNumber: 9, severityText: "INFO" },
  hold: { verb: "held", severityNumber: 9, severityText: "INFO" },
  deny: { verb: "denied", severityNumber: 13, severityText: "WARN" },
};

export interface DecisionRecord {
  eventName: string;
  timestamp: Date;
  severityNumber: number;
  severityText: string;
  body: string;
  attributes: Record<string, string | number | string[] | undefined>;
}

/** A reason can quote the arguments, so it is sent only with them. */
function privateAttributes(service: Service, { index, reason }: DecisionRow): DecisionRecord["attributes"] {
  const bytes = service.stores.log.callBytes(index);
  const call = bytes <= LARGEST_SENT_CALL ? storedCall(service, index) : undefined;
  return {
    "sayso.reason": reason,
    "sayso.call.bytes": bytes,
    "gen_ai.tool.call.arguments": call && canonicalJson(call.arguments),
  };
}

export function recordOf(service: Service, row: DecisionRow): DecisionRecord {
  const { stores, log, config } = service;
  const { index, agentId, server, tool, verdict } = row;
  const { name, labels } = stores.agents.get(agentId);
  const { rules, mandate } = parseEntry(log.entry(index)) as EntryOf<"decision" | "hold">;
  const { verb, ...severity } = WORDING[verdict];
  const attributes: DecisionRecord["attributes"] = {
    // After a restore an index is used again, but never at the same moment.
    "log.record.uid": `${log.key.name}/${index}/${row.time}`,
    "gen_ai.agent.id": agentId,
    "gen_ai.agent.name": name,
    "gen_ai.tool.name": tool,
    "sayso.server": server,
    "sayso.verdict": verdict,
    "sayso.cause": row.cause ?? undefined,
    "sayso.rules": rules,
    "sayso.labels": labels,
    "sayso.mandate": mandate ?? undefined,
    "sayso.call.hash": row.callHash,
    "sayso.request.id": row.requestId ?? undefined,
    "sayso.run.id": stores.runs.withCall(index)[0]?.id,
    "sayso.log.index": index,
    "sayso.url": `${config.publicUrl}/audit/${index}`,
    ...(config.telemetry?.withArguments && privateAttributes(service, row)),
  };
  return {
    eventName: "sayso.decision",
    timestamp: new Date(row.time),
    ...severity,
    body: `${name}: ${server}/${tool} ${verb}`,
    attributes: Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)),
  };
}
