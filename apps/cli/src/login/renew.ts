// A bundle of its own, which the proxy loads only when a token has run out.
import { auth, OAuthError, type OAuthTokens, refreshAuthorization } from "@modelcontextprotocol/client";
import { fetchFor } from "./fetch.ts";
import { exclusively } from "./lock.ts";
import { type Progress, providerFor, tokensFrom } from "./provider.ts";
import { type Login, readLogin, writeLogin } from "./saved-login.ts";

const ENDED = ["invalid_grant", "invalid_client", "unauthorized_client"];

async function newTokens(url: URL, login: Login): Promise<OAuthTokens | undefined> {
  const { discovery, given, scope, tokens } = login;
  const progress: Progress = { given, discovery };
  const provider = providerFor(progress);
  if (given?.unattended) {
    await auth(provider, { serverUrl: login.server, scope, fetchFn: fetchFor(url) });
    return progress.tokens;
  }
  if (!tokens?.refresh) return undefined;
  return refreshAuthorization(discovery.authorizationServerUrl, {
    metadata: discovery.authorizationServerMetadata,
    clientInformation: login.client,
    addClientAuthentication: provider.addClientAuthentication,
    refreshToken: tokens.refresh,
    resource: discovery.resourceMetadata?.resource,
    fetchFn: fetchFor(url),
  });
}

/** The access token to use in place of `stale`, which another process may have fetched. None if the login has ended. */
export function renew(url: URL, stale: string): Promise<string | undefined> {
  return exclusively(url, async () => {
    const login = readLogin(url);
    if (login?.tokens?.access !== stale) return login?.tokens?.access;
    try {
      const granted = await newTokens(url, login);
      if (granted) writeLogin(url, { ...login, tokens: tokensFrom(granted) });
      return granted?.access_token;
    } catch (error) {
      if (!(error instanceof OAuthError)) throw error;
      // Its description may quote the token.
      if (!ENDED.includes(error.code)) throw new Error(`The authorization server answered ${error.code}.`);
      writeLogin(url, { ...login, tokens: undefined });
      return undefined;
    }
  });
}
