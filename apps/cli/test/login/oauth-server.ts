import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { DemoInMemoryAuthProvider } from "@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js";
import { InvalidGrantError, InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { getOAuthProtectedResourceMetadataUrl, mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { SAYSO_MCP, startProgram } from "@sayso/testkit";
import express from "express";
import { onTestFinished } from "vitest";
import { RAN } from "../proxy/support/session-server.ts";

const RESULTS = {
  initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } },
  "tools/list": { tools: [{ name: "read", inputSchema: { type: "object" } }] },
};

/** The SDK's example, with refresh tokens that work once. As on real servers, a second use ends the login. */
class RotatingProvider extends DemoInMemoryAuthProvider {
  grants = new Map();
  refreshes = 0;
  lifeSeconds = 3600;

  issue(grant) {
    const [access_token, refresh_token] = [randomUUID(), randomUUID()];
    this.tokens.set(access_token, { ...grant, token: access_token, expiresAt: Date.now() + 3_600_000 });
    this.grants.set(refresh_token, grant);
    return { access_token, refresh_token, token_type: "bearer", expires_in: this.lifeSeconds };
  }

  async exchangeAuthorizationCode(...args) {
    const { access_token } = await super.exchangeAuthorizationCode(...args);
    const grant = this.tokens.get(access_token);
    this.tokens.delete(access_token);
    return this.issue(grant);
  }

  async exchangeRefreshToken(_client, token, _scopes, resource) {
    const grant = this.grants.get(token);
    this.refreshes++;
    if (this.grants.delete(token) && resource?.href === grant.resource.href) return this.issue(grant);
    this.grants.clear();
    this.tokens.clear();
    throw new InvalidGrantError(`${token} is spent`);
  }

  verifyAccessToken(token) {
    return super.verifyAccessToken(token).catch(() => Promise.reject(new InvalidTokenError("Unknown")));
  }

  async revokeToken(_client, { token }) {
    this.tokens.delete(token);
    this.grants.delete(token);
  }
}

/** An MCP server behind the official SDK's authorization server. `publish` gives it another address. */
export async function oauthServer(publish = async (url) => url) {
  const app = express();
  const listener = app.listen(0, "127.0.0.1");
  onTestFinished(() => listener.close().closeAllConnections());
  await once(listener, "listening");
  const local = `http://127.0.0.1:${listener.address().port}`;
  const url = await publish(`${local}/mcp`);
  const provider = new RotatingProvider();
  const state = { url, local, provider, ran: [], shown: [], requiredScopes: ["read"], intercept: undefined };
  app.use((request, response, next) => {
    state.shown.push({ path: request.path, authorization: request.headers.authorization });
    if (!state.intercept?.(request, response)) next();
  });
  const resourceServerUrl = new URL(url);
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL("/", url), resourceServerUrl, scopesSupported: ["read"] }));
  const resourceMetadataUrl = getOAuthProtectedResourceMetadataUrl(resourceServerUrl);
  const guard = (...args) =>
    requireBearerAuth({ verifier: provider, requiredScopes: state.requiredScopes, resourceMetadataUrl })(...args);
  app.post("/mcp", guard, express.json(), ({ body: { id, method, params } }, response) => {
    if (id === undefined) return response.status(202).end();
    if (method === "server/discover")
      return response.json({ jsonrpc: "2.0", id, error: { code: -32601, message: method } });
    if (method === "tools/call") state.ran.push(params.arguments?.how);
    if (params?.arguments?.how === "passes on a 401") return response.status(401).end();
    response.json({ jsonrpc: "2.0", id, result: RESULTS[method] ?? RAN });
  });
  return state;
}

/** Where the authorization server sends a browser that opens the link. */
export async function consent(link) {
  return (await fetch(link, { redirect: "manual" })).headers.get("location");
}

/** Runs `sayso-mcp`. `person` gets the link that it prints, and by default uses a browser on this machine. */
export async function saysoMcp(args, env, person = async (link) => fetch(await consent(link))) {
  const child = startProgram(SAYSO_MCP, args, { env });
  let [stdout, acting] = ["", undefined];
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
    const link = /^ {2}(http\S+)\n/m.exec(stdout)?.[1];
    if (link) acting ??= person(link, child.stdin).catch((error) => child.kill() && error);
  });
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  const outcome = await acting;
  if (outcome instanceof Error) throw outcome;
  return { code, stdout, stderr };
}
