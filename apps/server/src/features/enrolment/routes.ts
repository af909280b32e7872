import { isoTime } from "@sayso/protocol";
import {
  enrolmentInputSchema,
  enrolmentOptionsInputSchema,
  enrolmentPreviewInputSchema,
  enrolmentPreviewSchema,
  enrolmentSchema,
  idParamsSchema,
  type Link,
  linkInputSchema,
  linkSchema,
  newLinkSchema,
  pageOf,
  webauthnJsonSchema,
} from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { enrol } from "../../core/authority/enrol.ts";
import { cancelLink, getLinkByToken, issueLink, managesLink } from "../../core/authority/links.ts";
import { Challenges } from "../../core/passkeys/challenges.ts";
import { creationOptions, publicPart, verifyRegistration } from "../../core/passkeys/registration.ts";
import { EVERYONE, originOf, signInTokenOf } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { setSignInCookie } from "../../http/cookie.ts";
import type { Service } from "../../service.ts";
import type { LinkRow } from "../../stores/links.ts";

export function enrolmentRoutes(app: App, service: Service): void {
  const challenges = new Challenges(service.clock);

  app.post(
    "/v1/enrolments/preview",
    {
      config: { access: "ceremony" },
      schema: {
        summary: "What a link is for",
        body: enrolmentPreviewInputSchema,
        response: { 200: enrolmentPreviewSchema },
      },
    },
    ({ body }) => {
      const { kind, personName, grant } = getLinkByToken(service, body.token);
      return { kind, personName, grant };
    },
  );

  app.post(
    "/v1/enrolments/options",
    {
      config: { access: "ceremony" },
      schema: {
        summary: "WebAuthn options for making a passkey",
        body: enrolmentOptionsInputSchema,
        response: { 200: webauthnJsonSchema },
      },
    },
    (request) => {
      const { id, kind, personId, personName } = getLinkByToken(service, request.body.token);
      const name = (kind === "device" && personName) || request.body.name;
      return creationOptions(challenges.issue(id), originOf(request), name, service.stores.people.passkeysOf(personId));
    },
  );

  app.post(
    "/v1/enrolments",
    {
      config: { access: "ceremony" },
      schema: {
        summary: "Spend a link on a new passkey",
        body: enrolmentInputSchema,
        response: { 200: enrolmentSchema },
      },
    },
    async (request, reply) => {
      const { body } = request;
      const { id } = getLinkByToken(service, body.token);
      const made = await verifyRegistration(body.response, originOf(request), (challenge) =>
        challenges.spend(challenge, id),
      );
      const { enrolment, cookie } = await service.writer.write(() =>
        enrol(service, body, made, signInTokenOf(request)),
      );
      if (cookie) setSignInCookie(request, reply, cookie);
      return enrolment;
    },
  );
}

function linkView({ id, kind, personName, grant, expiresAt, candidate }: LinkRow): Link {
  return {
    id,
    kind,
    grant,
    personName: personName ?? "",
    expiresAt: isoTime(expiresAt),
    candidate: candidate && { passkey: publicPart(candidate), label: candidate.label },
  };
}

export function linkRoutes(app: App, service: Service): void {
  const { stores } = service;

  app.post(
    "/v1/links",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "Make a link for one's own new device; an admin may invite a person",
        body: linkInputSchema,
        response: { 200: newLinkSchema },
      },
    },
    ({ person, body }) => writeAs(service, person, () => issueLink(service, person, body)),
  );

  app.get(
    "/v1/links",
    {
      config: { access: EVERYONE },
      schema: { summary: "Open links that this person may endorse or cancel", response: { 200: pageOf(linkSchema) } },
    },
    ({ person }) => ({
      items: stores.links
        .list(service.clock())
        .filter((link) => managesLink(person, link))
        .map(linkView),
      next: null,
    }),
  );

  app.delete(
    "/v1/links/:id",
    { config: { access: EVERYONE }, schema: { summary: "Cancel a link", params: idParamsSchema } },
    async ({ person, params }, reply) => {
      await writeAs(service, person, () => cancelLink(service, person, params.id));
      return reply.status(204).send();
    },
  );
}
