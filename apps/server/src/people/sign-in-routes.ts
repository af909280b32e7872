import { type Session, sessionSchema, signInInputSchema, webauthnJsonSchema } from "@sayso/protocol/api";
import { hasFreeze } from "../agents/store.ts";
import { EVERYONE, originOf } from "../http/access.ts";
import type { App } from "../http/app-type.ts";
import { notePasskeyUse, requestOptions, verifyAssertion } from "../passkeys/assertion.ts";
import { Challenges } from "../passkeys/challenges.ts";
import type { Service } from "../service.ts";
import { setSignInCookie } from "./cookie.ts";
import { accessChanged } from "./removal.ts";
import { authenticatePerson, type SignedIn, startSignIn } from "./sign-ins.ts";
import { deleteSignIn } from "./store.ts";
import { personView } from "./view.ts";

export function signInRoutes(app: App, service: Service): void {
  const { db, writer } = service;
  const challenges = new Challenges(service.clock);
  const sessionView = (person: SignedIn): Session => ({
    person: personView(db, person),
    passkeyId: person.passkeyId,
    allFrozen: hasFreeze(db, null),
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
    { config: { access: EVERYONE }, schema: { summary: "Sign out" } },
    async (request, reply) => {
      await writer.write(() => {
        deleteSignIn(db, request.person.tokenHash);
        accessChanged(service);
      });
      setSignInCookie(request, reply, "");
      return reply.status(204).send();
    },
  );
}
