import { type AgentOptions, Agent as HttpAgent } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import { outboundProxyFor } from "./proxy-choice.ts";
import { TunnelFailure, Tunnels } from "./tunnel.ts";

const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/;

/** Connections to one origin, directly or through the outbound proxy. */
export function connectionsTo(url: URL, options: AgentOptions = {}): HttpAgent {
  const proxy = outboundProxyFor(url, process.env);
  if (proxy) return new Tunnels(proxy, options);
  return url.protocol === "https:" ? new HttpsAgent(options) : new HttpAgent(options);
}

/** A few words on why a connection failed, with the cure where it lies in this machine's settings. */
export function whyUnreachable(error: NodeJS.ErrnoException): string {
  const what = error instanceof TunnelFailure ? error.message : (error.code ?? error.name);
  if (UNKNOWN_AUTHORITY.test(error.code ?? ""))
    return `${what}: for a private certificate authority, name its PEM file in NODE_EXTRA_CA_CERTS`;
  return error instanceof TunnelFailure ? `${what}: check HTTPS_PROXY and NO_PROXY` : what;
}
