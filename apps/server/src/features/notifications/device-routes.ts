import { isoTime, randomId, sha256Hex } from "@sayso/protocol";
import {
  type Device,
  deviceInputSchema,
  deviceSchema,
  idParamsSchema,
  pageOf,
  pushKeySchema,
} from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { DECIDERS } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { readAddress } from "../../network/addresses.ts";
import type { Destination } from "../../stores/destinations.ts";
import { checkRoom, deliveryOf, pick, sendTest } from "./destinations.ts";
import { checkSubscriptionKeys } from "./formats/push.ts";
import type { NotificationService } from "./service.ts";

function toDevice(row: Destination): Device {
  const { id, label, url, createdAt } = row;
  return { id, label, endpointHash: sha256Hex(url), createdAt: isoTime(createdAt), delivery: deliveryOf(row) };
}

export function deviceRoutes(app: App, service: NotificationService): void {
  const { stores } = service;
  const config = { access: DECIDERS };

  app.get(
    "/v1/push-key",
    { config, schema: { summary: "The key that a browser subscribes with", response: { 200: pushKeySchema } } },
    () => ({ publicKey: stores.destinations.readPushKey().publicKey }),
  );

  app.get(
    "/v1/devices",
    { config, schema: { summary: "Your devices that get notifications", response: { 200: pageOf(deviceSchema) } } },
    ({ person }) => ({ items: stores.destinations.devicesOf(person.id).map(toDevice), next: null }),
  );

  app.post(
    "/v1/devices",
    {
      config,
      schema: {
        summary: "Send notifications to this browser",
        body: deviceInputSchema,
        response: { 200: deviceSchema },
      },
    },
    async ({ person, body: { label, endpoint, keys, replaces } }) => {
      readAddress(endpoint, "public");
      checkSubscriptionKeys(keys);
      const row = await writeAs(service, person, () => {
        const own = stores.destinations.devicesOf(person.id);
        // A browser has one subscription, so on a shared one it passes to whoever turned it on last.
        const replaced = [...stores.destinations.devicesAt(endpoint), ...own.filter(({ id }) => id === replaces)].map(
          ({ id }) => id,
        );
        checkRoom(
          own.filter(({ id }) => !replaced.includes(id)),
          "device",
        );
        for (const id of replaced) stores.destinations.delete(id);
        service.events.changed("people");
        return stores.destinations.insert({
          id: randomId("dev"),
          kind: "push",
          label,
          passkeyId: person.passkeyId,
          url: endpoint,
          secret: keys.auth,
          publicKey: keys.p256dh,
          createdAt: service.clock(),
        });
      });
      return toDevice(row);
    },
  );

  app.post(
    "/v1/devices/:id/test",
    {
      config,
      schema: {
        summary: "Send a test to one of your devices",
        params: idParamsSchema,
        response: { 200: deviceSchema },
      },
    },
    async ({ person, params }) =>
      toDevice(await sendTest(service, pick(stores.destinations.devicesOf(person.id), params.id, "device"))),
  );

  app.delete(
    "/v1/devices/:id",
    { config, schema: { summary: "Stop notifications to one of your devices", params: idParamsSchema } },
    async ({ person, params }, reply) => {
      await writeAs(service, person, () =>
        stores.destinations.delete(pick(stores.destinations.devicesOf(person.id), params.id, "device").id),
      );
      service.events.changed("people");
      return reply.code(204).send();
    },
  );
}
