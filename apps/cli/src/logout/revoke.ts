// RFC 7009, for which the SDK has no client.
import { selectClientAuthMethod } from "@modelcontextprotocol/client";
import { fetchFor } from "../login/fetch.ts";
import { keyProofOf } from "../login/provider.ts";
import type { Login } from "../login/saved-login.ts";

async function revokeOne(url: URL, { client, given, discovery }: Login, token: string): Promise<void> {
  const metadata = discovery.authorizationServerMetadata;
  const endpoint = metadata && "revocation_endpoint" in metadata ? metadata.revocation_endpoint : undefined;
  if (typeof endpoint !== "string") throw new Error("The server offers no way to.");
  const headers = new Headers();
  const body = new URLSearchParams({ token });
  const method = selectClientAuthMethod(client, metadata?.token_endpoint_auth_methods_supported ?? []);
  const { client_id: id, client_secret: secret = "" } = client;
  if (method === "client_secret_basic") headers.set("authorization", `Basic ${btoa(`${id}:${secret}`)}`);
  else body.set("client_id", id);
  if (method === "client_secret_post") body.set("client_secret", secret);
  await keyProofOf(given)?.(headers, body, endpoint, metadata);
  const { ok, status } = await fetchFor(url)(endpoint, { method: "POST", headers, body });
  if (!ok) throw new Error(`The server answered HTTP ${status}.`);
}

export async function revoke(url: URL, login: Login): Promise<void> {
  const { access, refresh } = login.tokens ?? {};
  if (refresh) await revokeOne(url, login, refresh);
  // Some servers revoke only refresh tokens, and an access token soon ends by itself.
  if (access) await revokeOne(url, login, access).catch((error) => refresh ?? Promise.reject(error));
}
