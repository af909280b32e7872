import { OTLPLogExporter as JsonExporter } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPLogExporter as ProtobufExporter } from "@opentelemetry/exporter-logs-otlp-proto";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { LoggerProvider, type LogRecordExporter, type ReadableLogRecord } from "@opentelemetry/sdk-logs";
import type { TelemetryConfig } from "../../config.ts";
import type { DecisionRecord } from "./records.ts";

export interface Collector {
  add(record: DecisionRecord): void;
  /** Sends what was added, and rejects unless the collector took it. */
  send(): Promise<void>;
}

const SUCCESS = 0;

/** The SDK's own batch processor drops what it cannot deliver, and does not say what that was. */
export function openCollector({ url, protocol }: TelemetryConfig): Collector {
  const exporter: LogRecordExporter = new (protocol === "http/json" ? JsonExporter : ProtobufExporter)({ url });
  const batch: ReadableLogRecord[] = [];
  const nothing = async (): Promise<void> => {};
  const logger = new LoggerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ "service.name": "sayso" }))
      .merge(detectResources({ detectors: [envDetector] })),
    processors: [{ onEmit: (record) => void batch.push(record), forceFlush: nothing, shutdown: nothing }],
  }).getLogger("sayso");
  return {
    add: (record) => logger.emit(record),
    send: () =>
      new Promise((resolve, reject) => {
        exporter.export(batch.splice(0), ({ code, error }) => (code === SUCCESS ? resolve() : reject(error)));
      }),
  };
}
