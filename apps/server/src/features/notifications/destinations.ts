import { isoTime, randomId, SaysoError } from "@sayso/protocol";
import type { Delivery } from "@sayso/protocol/api";
import { perService } from "../../core/core.ts";
import type { Destination } from "../../stores/destinations.ts";
import { attempt, recordAttempt } from "./deliver.ts";
import type { NotificationService } from "./service.ts";

const MOST_DESTINATIONS = 20;

const testsUnderWay = perService(() => new Set<string>());

export function deliveryOf({ state, triedAt, problem }: Destination): Delivery {
  return { state, at: triedAt === null ? null : isoTime(triedAt), problem };
}

export function pick(destinations: Destination[], id: string, what: "device" | "channel"): Destination {
  const found = destinations.find((destination) => destination.id === id);
  if (!found) throw new SaysoError("not_found", `There is no such ${what}.`);
  return found;
}

export function checkRoom(others: Destination[], what: "device" | "channel"): void {
  if (others.length < MOST_DESTINATIONS) return;
  throw new SaysoError("conflict", `The limit is ${MOST_DESTINATIONS} ${what}s. Remove one first.`);
}

/** Sends at once and past the outbox, so that the person sees the receiver's answer. */
export async function sendTest(service: NotificationService, to: Destination): Promise<Destination> {
  const underWay = testsUnderWay(service);
  if (to.state === "gone") throw new SaysoError("conflict", "Its address no longer exists. Add it again.");
  if (underWay.has(to.id)) throw new SaysoError("rate_limited", "A test is already on its way there.");
  const data = { url: `${service.config.publicUrl}/settings` };
  underWay.add(to.id);
  const result = await attempt(
    service,
    to,
    { v: 1, type: "test", timestamp: isoTime(service.clock()), data },
    randomId("msg"),
  );
  underWay.delete(to.id);
  await service.writer.write(() => recordAttempt(service, to, result));
  return service.stores.destinations.find(to.id) ?? to;
}
