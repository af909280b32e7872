import {
  copiesSchema,
  erasureInputSchema,
  erasureSchema,
  indexParamsSchema,
  retentionSchema,
} from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { ADMINS, EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { copiesOf } from "./copies.ts";
import { eraseCall, eraseOlderThan, eraseTask } from "./erase.ts";
import { applyRetention, scrub, startRetention } from "./keeper.ts";
import type { RetentionService } from "./service.ts";

export function retentionRoutes(app: App, service: RetentionService): void {
  const { stores, log } = service;
  startRetention(service);

  app.get(
    "/v1/retention",
    {
      config: { access: EVERYONE },
      schema: { summary: "How long arguments are kept", response: { 200: retentionSchema } },
    },
    () => ({ keepDays: stores.retention.readKeepDays() }),
  );

  app.put(
    "/v1/retention",
    {
      config: { access: ADMINS },
      schema: {
        summary: "Set how long arguments are kept, and erase what is older",
        body: retentionSchema,
        response: { 200: retentionSchema },
      },
    },
    async ({ person, body: { keepDays } }) => {
      await writeAs(service, person, () => {
        if (keepDays === stores.retention.readKeepDays()) return;
        stores.retention.saveKeepDays(keepDays);
        const subject = keepDays === null ? "for ever" : `${keepDays} ${keepDays === 1 ? "day" : "days"}`;
        log.append({ type: "notice", by: person.id, event: "retention_set", subject }, service.clock());
      });
      await applyRetention(service);
      return { keepDays };
    },
  );

  app.get(
    "/v1/erasures/copies",
    {
      config: { access: ADMINS },
      schema: {
        summary: "Which signed mandates would keep a copy of a call's arguments",
        querystring: indexParamsSchema,
        response: { 200: copiesSchema },
      },
    },
    ({ query }) => copiesOf(service, query.index),
  );

  app.post(
    "/v1/erasures",
    {
      config: { access: ADMINS },
      schema: {
        summary: "Erase one call's arguments, a run's task, or all older than an age",
        body: erasureInputSchema,
        response: { 200: erasureSchema },
      },
    },
    async ({ person, body }) => {
      const erased =
        "index" in body
          ? await eraseCall(service, body.index, person)
          : "runId" in body
            ? await eraseTask(service, body.runId, person)
            : await eraseOlderThan(service, body.olderThanDays, person.id);
      return { erased, goneFromDisk: scrub(service) };
    },
  );
}
