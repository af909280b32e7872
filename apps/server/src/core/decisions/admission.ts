import { LIMITS } from "@sayso/protocol";
import { perService } from "../core.ts";
import { Quota } from "../scheduling/quota.ts";

export const unansweredCalls = perService(
  () =>
    new Quota("unanswered calls", {
      count: LIMITS.callsInFlight,
      bytes: LIMITS.bytesInFlight,
      totalBytes: LIMITS.totalBytesInFlight,
    }),
);
