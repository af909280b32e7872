import { sha256Hex } from "@sayso/protocol";
import { type Session, sessionSchema, signInInputSchema, webauthnJsonSchema } from "@sayso/protocol/api";
import { authenticatePerson, type SignedIn, startSignIn } from "../../core/access/sign-ins.ts";
import { accessChanged } from "../../core/authority/people.ts";
import { notePasskeyUse, requestOptions, verifyAssertion } from "../../core/passkeys/assertion.ts";
import { Challenges } from "../../core/passkeys/challenges.ts";
import { EVERYONE, originOf, signInTokenOf } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { setSignInCookie } from "../../http/cookie.ts";
import type { Service } from "../../service.ts";
import { personView } from "./view.ts";

export function signInRoutes(app: App, service: Service): void {
  const { stores, writer } = service;
  const challenges = new Challenges(service.clock);
  const sessionView = (person: SignedIn): Session => ({
    person: personView(stores, person),
    passkeyId: person.passkeyId,
    allFrozen: stores.agents.hasFreeze(null),
  });

  app.post(
    "/v1/sessions/options",
    {
      config: { access: "ceremony" },
      schema: { summary: "WebAuthn options for signing in", response: { 200: webauthnJsonSchema } },
    },
    (request) => requestOptions(challenges.issue("sign-in"), originOf(request), []),
  );

  app.post(
    "/v1/sessions",
    {
      config: { access: "ceremony" },
      schema: { summary: "Sign in with a passkey", body: signInInputSchema, response: { 200: sessionSchema } },
    },
    async (request, reply) => {
      const spend = (challenge: string): boolean => challenges.spend(challenge, "sign-in");
      const used = await verifyAssertion(service, request.body.response, originOf(request), spend);
      const token = await writer.write(() => startSignIn(service, notePasskeyUse(service, used).id));
      setSignInCookie(request, reply, token);
      return sessionView(authenticatePerson(service, token));
    },
  );

  app.get(
    "/v1/session",
    { config: { access: EVERYONE }, schema: { summary: "Who is signed in", response: { 200: sessionSchema } } },
    ({ person }) => sessionView(person),
  );

  app.delete(
    "/v1/session",
    { config: { access: "ceremony" }, schema: { summary: "Sign out, or stop waiting for an endorsement" } },
    async (request, reply) => {
      const tokenHash = sha256Hex(signInTokenOf(request) ?? "");
      if (stores.people.findSignIn(tokenHash)) {
        await writer.write(() => {
          stores.people.deleteSignIn(tokenHash);
          accessChanged(service);
        });
      }
      setSignInCookie(request, reply, "");
      return reply.status(204).send();
    },
  );
}
