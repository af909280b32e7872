import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { countWaiters } from "../../core/requests/waiters.ts";
import type { Service } from "../../service.ts";

/** No label names an agent, a tool or a person. */
export function createMetrics(service: Service): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  const decisions = new Counter({
    name: "sayso_decisions_total",
    help: "Calls allowed, denied and held",
    labelNames: ["verdict"],
    registers,
  });
  for (const verdict of ["allow", "deny", "hold"]) decisions.inc({ verdict }, 0);
  service.events.after("decided", (labels) => decisions.inc(labels));

  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  gauge("sayso_requests_pending", "Requests that wait for a person", () => service.stores.requests.countPending());
  gauge("sayso_callers_waiting", "Held calls whose caller is connected", () => countWaiters(service));
  gauge("sayso_log_entries", "Entries in the log", () => service.log.head.size);
  gauge("sayso_storage_failing", "1 while writes fail or the database is damaged", () =>
    service.writer.failure || service.health.findDamage() ? 1 : 0,
  );
  return registry;
}
