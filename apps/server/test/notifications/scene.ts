import { PushSubscriber, Receiver, startService } from "@sayso/server/testing";
import { onTestFinished } from "vitest";
import { courierOf } from "../../src/features/notifications/courier.ts";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

let calls = 0;

export function newCall(tool = "write_file", server = "files") {
  return { server, tool, arguments: { path: "/srv/payroll.csv", number: calls++ } };
}

/** A service whose whole network is one loopback receiver. */
export async function setScene() {
  const receiver = await Receiver.start();
  const sayso = await startService({}, receiver.network);
  onTestFinished(async () => {
    await sayso.stop();
    await receiver.stop();
  });
  const owner = await sayso.enrolOwner();
  const agent = await owner.createAgent("Support agent");

  async function subscribe(person = owner) {
    const phone = new PushSubscriber(receiver, (await person.get("/v1/push-key")).publicKey);
    const { id } = await person.post("/v1/devices", { label: "Phone", ...phone.subscription });
    return Object.assign(phone, { id });
  }

  /** Moves the clock, and returns once the outbox has done all that is due. */
  async function after(milliseconds = 0) {
    await courierOf(sayso.service).round();
    sayso.advance(milliseconds);
    await courierOf(sayso.service).round();
    await courierOf(sayso.service).round();
  }

  return { receiver, sayso, owner, agent, subscribe, after };
}
