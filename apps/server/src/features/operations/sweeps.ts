import type { Core } from "../../core/core.ts";
import { expireRequests, forgetWhatHasEnded } from "../../core/sweeps.ts";
import type { Service } from "../../service.ts";

export function startSweeps(service: Service): void {
  repeat(service, expireRequests, 1000);
  repeat(service, forgetWhatHasEnded, 3600 * 1000);
}

/** The pause is counted from the end of one sweep, so that two never overlap. */
function repeat(service: Service, sweep: (core: Core) => Promise<void>, pauseMs: number): void {
  const timer = setTimeout(async () => {
    await sweep(service).catch((err) => service.logger.debug({ err }, "A sweep failed"));
    if (!service.stopping.aborted) timer.refresh();
  }, pauseMs).unref();
  service.stopping.addEventListener("abort", () => clearTimeout(timer));
}
