// Sends decisions to an OpenTelemetry collector. It follows the log as any reader would, so deciding never waits for it,
// and a collector that was away gets all that it missed.
import { setTimeout as sleep } from "node:timers/promises";
import { laterTurn } from "../../core/scheduling/turns.ts";
import type { App } from "../../http/app-type.ts";
import type { Service } from "../../service.ts";
import type { TelemetryStore } from "../../stores/telemetry.ts";
import type { Collector } from "./collector.ts";
import { recordOf } from "./records.ts";

type TelemetryService = Service<{ telemetry: TelemetryStore }>;

const RECORDS_A_BATCH = 200;
const RECORDS_A_TURN = 20;
const PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

/** Says whether more is waiting. */
async function sendBatch(service: TelemetryService, collector: Collector): Promise<boolean> {
  const { stores, writer } = service;
  const rows = stores.decisions.from(stores.telemetry.readNext() ?? 0, RECORDS_A_BATCH);
  const last = rows.at(-1);
  if (!last) return false;
  for (const [position, row] of rows.entries()) {
    if (position % RECORDS_A_TURN === 0) await laterTurn();
    collector.add(recordOf(service, row));
  }
  await collector.send();
  await writer.write(() => stores.telemetry.saveNext(last.index + 1));
  return rows.length === RECORDS_A_BATCH;
}

async function follow(service: TelemetryService, collector: Collector): Promise<void> {
  const { logger, stopping } = service;
  let failures = 0;
  while (!stopping.aborted) {
    try {
      const hasMore = await sendBatch(service, collector);
      if (failures > 0) logger.info("The OpenTelemetry collector takes decisions again.");
      failures = 0;
      if (hasMore) continue;
    } catch (error) {
      const { code, message } = (error ?? {}) as NodeJS.ErrnoException;
      const isNews = failures++ === 0 && !stopping.aborted;
      if (isNews)
        logger.warn(`The OpenTelemetry collector took no decisions (${code ?? message}). They will be sent later.`);
    }
    await sleep(Math.min(PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS), 0, { signal: stopping }).catch(() => {});
  }
}

export async function telemetry(_app: App, service: TelemetryService): Promise<void> {
  const { config, stores, writer, log, logger } = service;
  if (!config.telemetry) return;
  const { url, protocol } = config.telemetry;
  // These variables are often set for a whole machine, so ones that do not suit Sayso must not keep it from starting.
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url) || !["http/protobuf", "http/json"].includes(protocol)) {
    logger.error(
      "No decisions go to OpenTelemetry. OTEL_EXPORTER_OTLP_ENDPOINT must be a whole address, such as " +
        "http://collector:4318, and OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or http/json.",
    );
    return;
  }
  logger.info(`Decisions go to the OpenTelemetry collector at ${new URL(url).origin}.`);
  // Only a service that uses the SDK takes the time to load it.
  const { openCollector } = await import("./collector.ts");
  if (stores.telemetry.readNext() === undefined) await writer.write(() => stores.telemetry.saveNext(log.head.size));
  void follow(service, openCollector(config.telemetry));
}
