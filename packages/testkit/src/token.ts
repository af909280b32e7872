import { bodyOf, type Reply, send } from "./http.ts";

/** A program with a service token. */
export class TestToken {
  readonly url: string;
  readonly token: string;

  constructor(url: string, token: string) {
    this.url = url;
    this.token = token;
  }

  get env(): Record<string, string> {
    return { SAYSO_URL: this.url, SAYSO_TOKEN: this.token };
  }

  send<Body>(method: string, path: string, body?: unknown, headers: Record<string, string> = {}): Promise<Reply<Body>> {
    return send(method, this.url + path, { authorization: `Bearer ${this.token}`, ...headers }, body);
  }

  async get<Body>(path: string): Promise<Body> {
    return bodyOf(await this.send<Body>("GET", path));
  }

  async post<Body>(path: string, body: unknown = {}): Promise<Body> {
    return bodyOf(await this.send<Body>("POST", path, body));
  }
}
