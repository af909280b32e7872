import { auth, computeScopeUnion, extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import { SaysoError } from "@sayso/protocol";
import { Endpoint } from "../proxy/remote/endpoint.ts";
import { Callback } from "./callback.ts";
import { ANSWER_MS, fetchFor, requireSafe } from "./fetch.ts";
import { type Progress, providerFor, tokensFrom } from "./provider.ts";
import { type GivenClient, type Login, serverOf } from "./saved-login.ts";

export interface Wish {
  url: URL;
  given: GivenClient | undefined;
  scope: string | undefined;
  callbackPort: number | undefined;
  show(link: URL): void;
}

/** What the server tells a stranger: where its metadata is, and which scope it needs. */
async function challengeOf(url: URL): Promise<ReturnType<typeof extractWWWAuthenticateParams>> {
  const endpoint = new Endpoint(url, {});
  try {
    const response = await endpoint.knock({}, AbortSignal.timeout(ANSWER_MS));
    const headers = { "www-authenticate": response.headers["www-authenticate"] ?? "" };
    return extractWWWAuthenticateParams(new Response(null, { headers }));
  } finally {
    endpoint.close();
  }
}

function codeIn(answer: URLSearchParams): string {
  const code = answer.get("code");
  if (code) return code;
  const why = answer.get("error") === "access_denied" ? "was declined" : `was refused (${answer.get("error")})`;
  throw new SaysoError("login_failed", `The sign-in ${why}.`);
}

/** Runs the SDK's flow: discovery, registration, PKCE and the exchange of the code. */
export async function signIn({ url, given, scope: wanted, callbackPort, show }: Wish): Promise<Login> {
  requireSafe(url, url);
  const challenge = await challengeOf(url);
  const callback = new Callback();
  try {
    const redirectUrl = given?.unattended ? undefined : await callback.listen(callbackPort ?? 0);
    const progress: Progress = { given, redirectUrl };
    const provider = providerFor(progress);
    const scope = computeScopeUnion(challenge.scope, wanted);
    const { resourceMetadataUrl } = challenge;
    const options = { serverUrl: `${url.origin}${url.pathname}`, scope, resourceMetadataUrl, fetchFn: fetchFor(url) };
    await auth(provider, options);
    const { link } = progress;
    if (link) {
      requireSafe(link, url);
      const answered = callback.answer(link.searchParams.get("state") as string);
      show(link);
      const answer = await answered;
      await auth(provider, { ...options, authorizationCode: codeIn(answer), iss: answer.get("iss") ?? undefined });
    }
    const { discovery, client, tokens } = progress as Required<Progress>;
    const issuer = discovery.authorizationServerMetadata?.issuer ?? discovery.authorizationServerUrl;
    return {
      version: 1,
      server: serverOf(url),
      discovery,
      client,
      given: given && { ...given, issuer, callbackPort },
      scope: link?.searchParams.get("scope") ?? scope,
      tokens: tokensFrom(tokens),
    };
  } finally {
    callback.close();
  }
}
