import {
  checkpointStandingSchema,
  evidenceSchema,
  isoTime,
  SaysoError,
  shownCheckpointSchema,
  trustSchema,
} from "@sayso/protocol";
import { consistencyQuerySchema, consistencySchema } from "@sayso/protocol/api";
import { encodeProof } from "@sayso/verify/log";
import * as z from "zod/mini";
import { agentOf } from "../../core/access/agent-keys.ts";
import { requireLanguage } from "../../core/access/languages.ts";
import { knownOrigins } from "../../core/access/origins.ts";
import { statementEvidence } from "../../core/evidence.ts";
import { examineCheckpoint } from "../../core/restores.ts";
import type { App } from "../../http/app-type.ts";
import type { Service } from "../../service.ts";

export function logRoutes(app: App, service: Service): void {
  const { stores, log } = service;

  app.get(
    "/v1/trust",
    {
      config: { access: "public" },
      schema: { summary: "The fingerprint and what it pins", response: { 200: trustSchema } },
    },
    () => {
      const current = stores.log.currentRoot();
      return {
        fingerprint: current?.fingerprint ?? null,
        root: current?.root ?? null,
        publicUrl: service.config.publicUrl,
        origins: knownOrigins(service),
        time: isoTime(service.clock()),
      };
    },
  );

  app.get(
    "/v1/checkpoint",
    {
      config: { access: "public" },
      schema: {
        summary: "The newest signed checkpoint, as text",
        response: { 200: { description: "A C2SP checkpoint", content: { "text/plain": { schema: z.string() } } } },
      },
    },
    () => log.head.checkpoint,
  );

  service.events.after("rolledBack", () =>
    service.logger.error("The data went back in time. Open requests were ended, and an admin must acknowledge it."),
  );
  app.post(
    "/v1/checkpoint",
    {
      config: { access: "public" },
      schema: {
        summary: "Show a checkpoint that was seen earlier, so that the service notices a rollback",
        body: shownCheckpointSchema,
        response: { 200: checkpointStandingSchema },
      },
    },
    ({ body }) => examineCheckpoint(service, body.checkpoint),
  );

  app.get(
    "/v1/consistency",
    {
      config: { access: "public" },
      schema: {
        summary: "Prove that one tree extends another",
        querystring: consistencyQuerySchema,
        response: { 200: consistencySchema },
      },
    },
    ({ query: { from, to } }) => {
      if (from > to) throw new SaysoError("invalid_input", "from must not be larger than to.");
      if (to > log.head.size) throw new SaysoError("not_found", `The log has only ${log.head.size} entries.`);
      return { proof: encodeProof(log.proverAt(to).consistency(from)) };
    },
  );

  app.get(
    "/v1/evidence/:hash",
    {
      config: { access: "agent" },
      schema: {
        summary: "The passkey evidence behind a statement",
        params: z.object({ hash: z.string() }),
        response: { 200: evidenceSchema },
      },
    },
    ({ agent: caller, params }) => {
      const agent = agentOf(service, caller);
      if (params.hash === agent.mandate?.hash) requireLanguage(service, caller, agent);
      return statementEvidence(service, params.hash, agent.id);
    },
  );
}
