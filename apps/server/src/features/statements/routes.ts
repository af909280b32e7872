import { LIMITS, SaysoError } from "@sayso/protocol";
import {
  draftInputSchema,
  draftSchema,
  idParamsSchema,
  signatureInputSchema,
  signedSchema,
  statementParamsSchema,
} from "@sayso/protocol/api";
import { draftStatement, signStatement } from "../../core/statements/ceremony.ts";
import { EVERYONE, originOf } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import type { Service } from "../../service.ts";

const description =
  "Roles: an admin drafts any type; an approver `approval` and `unfreeze` for their agents; anyone `passkey` for their own device.";

export function statementRoutes(app: App, service: Service): void {
  app.post(
    "/v1/statements",
    {
      config: { access: EVERYONE },
      bodyLimit: LIMITS.messageBytes,
      schema: {
        summary: "Draft a statement to sign",
        description,
        body: draftInputSchema,
        response: { 200: draftSchema },
      },
    },
    (request) => draftStatement(service, request.person, originOf(request), request.body),
  );

  app.post(
    "/v1/statements/:id/signature",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "Sign a drafted statement, which carries it out",
        params: idParamsSchema,
        body: signatureInputSchema,
        response: { 200: signedSchema },
      },
    },
    ({ person, params, body }) => signStatement(service, person, params.id, body.response),
  );

  app.get(
    "/v1/statements/:hash",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "Whether a statement has been signed, by the SHA-256 of its text",
        params: statementParamsSchema,
        response: { 200: signedSchema },
      },
    },
    ({ params: { hash } }) => {
      const found = service.stores.log.findStatement(hash);
      if (!found) throw new SaysoError("not_found", "No such statement has been signed.");
      return { hash, index: found.index };
    },
  );
}
