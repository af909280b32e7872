import { createPrivateKey, randomUUID } from "node:crypto";
import {
  createPrivateKeyJwtAuth,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
  type StoredOAuthClientInformation,
} from "@modelcontextprotocol/client";
import type { GivenClient, Tokens } from "./saved-login.ts";

const RENEW_AHEAD_MS = 60_000;
const ALGORITHM_OF_CURVE: Record<string, string> = { prime256v1: "ES256", secp384r1: "ES384", secp521r1: "ES512" };

/** What the SDK's flow has found so far. Nothing is saved until the flow has ended well. */
export interface Progress {
  given?: GivenClient;
  redirectUrl?: string;
  discovery?: OAuthDiscoveryState;
  client?: StoredOAuthClientInformation;
  link?: URL;
  tokens?: OAuthTokens;
}

export function tokensFrom({ access_token, refresh_token, expires_in }: OAuthTokens): Tokens {
  const lifeMs = (expires_in ?? 0) * 1000;
  const renewAt = lifeMs > 0 ? Date.now() + lifeMs - Math.min(RENEW_AHEAD_MS, lifeMs / 2) : undefined;
  return { access: access_token, refresh: refresh_token, renewAt };
}

/** For a client that proves itself with a key, and so has no secret. */
export function keyProofOf(given: GivenClient | undefined): OAuthClientProvider["addClientAuthentication"] {
  if (!given?.privateKey) return undefined;
  const curve = createPrivateKey(given.privateKey).asymmetricKeyDetails?.namedCurve ?? "";
  const alg = ALGORITHM_OF_CURVE[curve] ?? "RS256";
  return createPrivateKeyJwtAuth({ issuer: given.id, subject: given.id, privateKey: given.privateKey, alg });
}

export function providerFor(progress: Progress): OAuthClientProvider {
  const { given, redirectUrl } = progress;
  let verifier = "";
  if (given) progress.client = { client_id: given.id, client_secret: given.secret, issuer: given.issuer };
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "Sayso",
      redirect_uris: redirectUrl ? [redirectUrl] : [],
      grant_types: redirectUrl ? ["authorization_code", "refresh_token"] : ["client_credentials"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    sdkLogger: {},
    state: randomUUID,
    addClientAuthentication: keyProofOf(given),
    prepareTokenRequest: (scope) =>
      redirectUrl ? undefined : new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) }),
    clientInformation: () => progress.client,
    // Without this the SDK registers no client, and shows a given one to no other issuer.
    saveClientInformation: given ? undefined : (client) => void Object.assign(progress, { client }),
    discoveryState: () => progress.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(progress, { discovery }),
    tokens: () => undefined,
    saveTokens: (tokens) => void Object.assign(progress, { tokens }),
    redirectToAuthorization: (link) => void Object.assign(progress, { link }),
    codeVerifier: () => verifier,
    saveCodeVerifier: (made) => {
      verifier = made;
    },
  };
}
