import { isoTime, randomId, SaysoError } from "@sayso/protocol";
import {
  type Channel,
  type ChannelKind,
  channelInputSchema,
  channelSchema,
  idParamsSchema,
  newChannelSchema,
  pageOf,
} from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { namedSubject } from "../../core/log/notices.ts";
import { ADMINS } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { readAddress } from "../../network/addresses.ts";
import type { Destination } from "../../stores/destinations.ts";
import { checkRoom, deliveryOf, pick, sendTest } from "./destinations.ts";
import { splitTopic } from "./formats/ntfy.ts";
import { newWebhookSecret } from "./formats/webhook.ts";
import type { NotificationService } from "./service.ts";

function toChannel(row: Destination): Channel {
  const { id, kind, label, url, createdAt } = row;
  return {
    id,
    kind: kind as ChannelKind,
    label,
    host: new URL(url).host,
    createdAt: isoTime(createdAt),
    delivery: deliveryOf(row),
  };
}

export function channelRoutes(app: App, service: NotificationService): void {
  const { stores, log, clock } = service;
  const config = { access: ADMINS };

  app.get(
    "/v1/channels",
    { config, schema: { summary: "The channels that announce requests", response: { 200: pageOf(channelSchema) } } },
    () => ({ items: stores.destinations.listChannels().map(toChannel), next: null }),
  );

  app.post(
    "/v1/channels",
    { config, schema: { summary: "Add a channel", body: channelInputSchema, response: { 200: newChannelSchema } } },
    async ({ person, body: { kind, label, url, token } }) => {
      const address = readAddress(url, "private");
      if (kind === "ntfy") splitTopic(address);
      else if (token) throw new SaysoError("invalid_input", "Only an ntfy channel takes a token.");
      const secret = kind === "webhook" ? newWebhookSecret() : null;
      const row = await writeAs(service, person, () => {
        checkRoom(stores.destinations.listChannels(), "channel");
        const id = randomId("chn");
        log.append(
          { type: "notice", by: person.id, event: "channel_added", subject: namedSubject(label, id) },
          clock(),
        );
        service.events.changed("people");
        return stores.destinations.insert({
          id,
          kind,
          label,
          url: address.href,
          secret: secret ?? token,
          createdAt: clock(),
        });
      });
      return { ...toChannel(row), secret };
    },
  );

  app.post(
    "/v1/channels/:id/test",
    {
      config,
      schema: { summary: "Send a test to a channel", params: idParamsSchema, response: { 200: channelSchema } },
    },
    async ({ params }) =>
      toChannel(await sendTest(service, pick(stores.destinations.listChannels(), params.id, "channel"))),
  );

  app.delete(
    "/v1/channels/:id",
    { config, schema: { summary: "Remove a channel", params: idParamsSchema } },
    async ({ person, params }, reply) => {
      await writeAs(service, person, () => {
        const { id, label } = pick(stores.destinations.listChannels(), params.id, "channel");
        log.append(
          { type: "notice", by: person.id, event: "channel_removed", subject: namedSubject(label, id) },
          clock(),
        );
        service.events.changed("people");
        stores.destinations.delete(id);
      });
      return reply.code(204).send();
    },
  );
}
