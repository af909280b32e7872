import { setTimeout } from "node:timers/promises";
import type { Logger } from "pino";
import { type Order, obtainCertificate } from "./acme.ts";
import { type Certificate, renewalTimeOf } from "./certificate-store.ts";

/** Also the longest sleep, since timers stand still while a machine is suspended. */
const RETRY_MS = 3_600_000;

export interface Renewal {
  order: Order;
  use(certificate: Certificate): void;
  logger: Logger;
  signal: AbortSignal;
}

export async function keepRenewed(first: Certificate, { order, use, logger, signal }: Renewal): Promise<void> {
  const sleep = (ms: number): Promise<void> => setTimeout(Math.min(ms, RETRY_MS), undefined, { ref: false });
  for (let dueAt = renewalTimeOf(first); !signal.aborted; await sleep(Math.max(dueAt - Date.now(), 1000))) {
    if (Date.now() < dueAt) continue;
    try {
      const certificate = await obtainCertificate(order);
      use(certificate);
      dueAt = renewalTimeOf(certificate);
      logger.info({ name: order.name }, "Renewed the certificate");
    } catch (error) {
      dueAt = Date.now() + RETRY_MS;
      logger.error({ code: "certificate_failed" }, `${(error as Error).message} Sayso tries again in an hour.`);
    }
  }
}
