import { isoTime, SaysoError } from "@sayso/protocol";
import { idParamsSchema, pageOf, type ServiceToken, serviceTokenSchema } from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { revokeToken } from "../../core/authority/tokens.ts";
import { ADMINS, SEE_ALL } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { isoTimeOrNull } from "../../http/times.ts";
import type { Service } from "../../service.ts";
import type { TokenRow } from "../../stores/tokens.ts";

export function tokenRoutes(app: App, service: Service): void {
  const { tokens, people } = service.stores;
  const tokenView = ({ id, name, scopes, ...token }: TokenRow): ServiceToken => ({
    ...{ id, name, scopes },
    createdAt: isoTime(token.createdAt),
    createdBy: people.named(token.createdBy),
    usableUntil: isoTime(token.usableUntil),
    lastUsedAt: isoTimeOrNull(token.lastUsedAt),
    revokedAt: isoTimeOrNull(token.revokedAt),
  });
  const getToken = (id: string): TokenRow => {
    const token = tokens.find(id);
    if (!token) throw new SaysoError("not_found", "There is no such token.");
    return token;
  };

  app.get(
    "/v1/tokens",
    {
      config: { access: SEE_ALL },
      schema: {
        summary: "List service tokens; a token statement makes one",
        response: { 200: pageOf(serviceTokenSchema) },
      },
    },
    () => ({ items: tokens.list().map(tokenView), next: null }),
  );

  app.post(
    "/v1/tokens/:id/revoke",
    {
      config: { access: ADMINS },
      schema: { summary: "Revoke a service token", params: idParamsSchema, response: { 200: serviceTokenSchema } },
    },
    async ({ person, params }) => {
      await writeAs(service, person, () => revokeToken(service, person.id, getToken(params.id)));
      return tokenView(getToken(params.id));
    },
  );
}
