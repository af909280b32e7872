import { isoTime } from "@sayso/protocol";
import { type LabelDetail, labelDetailSchema, labellingSchema, labelParamsSchema } from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { changeLabel } from "../../core/authority/labels.ts";
import { storedObject } from "../../core/stored-calls.ts";
import { ADMINS, SEE_ALL } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import type { Service } from "../../service.ts";

function labelView({ stores }: Service, name: string): LabelDetail {
  const agents = stores.agents
    .summaries()
    .filter(({ labels, revokedAt }) => revokedAt === null && labels.includes(name));
  const text = stores.mandates.newestWithLabel(name);
  const drifted = agents.filter(
    ({ mandate }) => text && (mandate?.digest !== text.digest || mandate.revokedAt !== null),
  );
  return {
    name,
    agentIds: agents.map(({ id }) => id),
    applied: text
      ? {
          mandate: storedObject(text.document),
          digest: text.digest,
          signedAt: isoTime(text.signedAt),
          signedBy: stores.people.named(text.signedBy),
        }
      : null,
    driftedIds: drifted.map(({ id }) => id),
  };
}

export function labelRoutes(app: App, service: Service): void {
  app.get(
    "/v1/labels/:label",
    {
      config: { access: SEE_ALL, scopes: ["audit", "propose"] },
      schema: {
        summary: "A label's agents, the mandate last signed for it, and which agents have another",
        params: labelParamsSchema,
        response: { 200: labelDetailSchema },
      },
    },
    ({ params }) => labelView(service, params.label),
  );

  app.post(
    "/v1/labels/:label/agents",
    {
      config: { access: ADMINS },
      schema: { summary: "Give agents a label, or take it away", params: labelParamsSchema, body: labellingSchema },
    },
    async ({ person, params, body: { add = [], remove = [] } }, reply) => {
      await writeAs(service, person, () => changeLabel(service, person.id, params.label, add, remove));
      return reply.status(204).send();
    },
  );
}
