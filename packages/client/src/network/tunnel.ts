import type { AgentOptions, ClientRequest } from "node:http";
import type { Socket } from "node:net";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { HttpsProxyAgent } from "https-proxy-agent";

const OPEN_MS = 15_000;

type Target = Parameters<HttpsProxyAgent<string>["connect"]>[1];

/** Nothing has been sent to the host. */
export class TunnelFailure extends Error {}

/** Connections through an outbound proxy, with TLS from end to end. */
export class Tunnels extends HttpsProxyAgent<string> {
  private readonly opening = new Set<AbortController>();

  constructor(proxy: URL, options: AgentOptions) {
    super(proxy, options);
  }

  override async connect(request: ClientRequest, target: Target): Promise<Socket> {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), OPEN_MS);
    this.opening.add(attempt);
    this.connectOpts.signal = attempt.signal;
    // The library hands on the proxy's refusal as if the host had answered.
    let status: number | undefined;
    request.once("proxyConnect", ({ statusCode }) => {
      status = statusCode;
    });
    // It also checks the certificate of a host that has only an IP address against the proxy's name.
    const identity = {
      checkServerIdentity: (_name: string, certificate: PeerCertificate) =>
        checkServerIdentity(target.host as string, certificate),
    };
    let socket: Socket;
    try {
      socket = await super.connect(request, { ...target, ...identity });
    } catch (error) {
      const { code = "no answer" } = attempt.signal.aborted ? {} : (error as NodeJS.ErrnoException);
      throw this.failure(`gave ${code}`, code);
    } finally {
      clearTimeout(timer);
      this.opening.delete(attempt);
    }
    if (status === 200) return socket;
    throw this.failure(status === 407 ? "wants a valid user name and password" : `answered HTTP ${status}`);
  }

  override destroy(): void {
    for (const attempt of this.opening) attempt.abort();
    super.destroy();
  }

  private failure(what: string, code?: string): Error {
    return Object.assign(new TunnelFailure(`the outbound proxy ${this.proxy.host} ${what}`), { code });
  }
}
