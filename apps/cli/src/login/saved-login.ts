// One private file for each server that the user has signed in to.
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { OAuthDiscoveryState, StoredOAuthClientInformation } from "@modelcontextprotocol/client";
import { type Environment, settingsFile } from "@sayso/client";
import { requireVersion1, SaysoError, sha256 } from "@sayso/protocol";
import { writeAtomically } from "../clients/write-file.ts";

/** A client that was registered with the authorization server beforehand. */
export interface GivenClient {
  id: string;
  secret?: string;
  /** In PKCS #8. */
  privateKey?: string;
  callbackPort?: number;
  /** The only authorization server that may see it. */
  issuer?: string;
  /** It acts for itself, by the client credentials grant, and no person signs in. */
  unattended: boolean;
}

export interface Tokens {
  access: string;
  refresh?: string;
  /** Milliseconds since 1970, a little before the access token ends. */
  renewAt?: number;
}

export interface Login {
  version: 1;
  server: string;
  /** Kept, so that the server cannot later send the refresh token or the secret elsewhere. */
  discovery: OAuthDiscoveryState;
  client: StoredOAuthClientInformation;
  given?: GivenClient;
  scope?: string;
  /** Absent once the authorization server has ended the login. */
  tokens?: Tokens;
}

/** What a login is bound to. A query only sets a server's options, and may hold a secret. */
export function serverOf({ origin, pathname }: URL): string {
  return origin + pathname.replace(/\/$/, "");
}

export function loginFile(url: URL, env: Environment = process.env): string {
  return join(dirname(settingsFile(env)), "logins", `${Buffer.from(sha256(serverOf(url))).toString("hex")}.json`);
}

export function readLogin(url: URL, file = loginFile(url)): Login | undefined {
  try {
    const login = JSON.parse(readFileSync(file, "utf8")) as Login;
    requireVersion1(login, "It");
    if (login.server === serverOf(url) && login.discovery.authorizationServerUrl && login.client.client_id)
      return login;
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
  }
  // The parser's own message would quote a token.
  const message = `${file} is not a login to this server that can be read. Delete it, and sign in again.`;
  throw new SaysoError("login_failed", message);
}

export function writeLogin(url: URL, login: Login): void {
  writeAtomically(loginFile(url), `${JSON.stringify(login)}\n`, 0o600);
}

export function deleteLogin(url: URL): void {
  rmSync(loginFile(url), { force: true });
}
