import { type Grant, newServiceToken, type TokenScope } from "@sayso/protocol";
import type { Draft, Enrolment, HeldRequest, NewAgentKey, NewLink, Page, Signed } from "@sayso/protocol/api";
import { TestAgent } from "./agent.ts";
import { type Quirks, SoftwareAuthenticator } from "./authenticator.ts";
import { bodyOf, type Reply, send } from "./http.ts";
import { TestToken } from "./token.ts";

/** Someone with a passkey and a cookie, who uses the same routes as the web app. */
export class TestPerson {
  readonly url: string;
  readonly authenticator: SoftwareAuthenticator;
  origin: string;
  id = "";
  cookie = "";

  constructor(url: string, authenticator = new SoftwareAuthenticator(), origin = url) {
    this.url = url;
    this.authenticator = authenticator;
    this.origin = origin;
  }

  /** Gives the reply whatever its status. `get`, `post` and `delete` throw a `Refusal` instead. */
  async send<Body>(method: string, path: string, body?: unknown): Promise<Reply<Body>> {
    const reply = await send<Body>(method, this.url + path, { origin: this.origin, cookie: this.cookie }, body);
    this.cookie = reply.headers.get("set-cookie")?.split(";")[0] ?? this.cookie;
    return reply;
  }

  async get<Body>(path: string): Promise<Body> {
    return bodyOf(await this.send<Body>("GET", path));
  }

  async post<Body>(path: string, body: unknown = {}): Promise<Body> {
    return bodyOf(await this.send<Body>("POST", path, body));
  }

  async delete(path: string): Promise<void> {
    bodyOf(await this.send("DELETE", path));
  }

  async enrol(link: string, name = "Owner", quirks?: Quirks): Promise<this> {
    const token = new URL(link).hash.slice(1);
    const { challenge } = await this.post<{ challenge: string }>("/v1/enrolments/options", { token, name });
    const response = this.authenticator.create(challenge, this.origin, quirks);
    this.id = (await this.post<Enrolment>("/v1/enrolments", { token, name, response })).passkey.personId;
    return this;
  }

  async signIn(quirks?: Quirks): Promise<void> {
    const { challenge } = await this.post<{ challenge: string }>("/v1/sessions/options");
    await this.post("/v1/sessions", { response: this.authenticator.get(challenge, this.origin, quirks) });
  }

  draft(input: unknown): Promise<Draft> {
    return this.post("/v1/statements", input);
  }

  signDraft({ id, options }: Draft, quirks?: Quirks): Promise<Signed> {
    const response = this.authenticator.get(options.challenge as string, this.origin, quirks);
    return this.post(`/v1/statements/${id}/signature`, { response });
  }

  async sign(input: unknown): Promise<Signed> {
    return this.signDraft(await this.draft(input));
  }

  async createAgent(name: string, mandate?: unknown): Promise<TestAgent> {
    const { id, key } = await this.post<NewAgentKey>("/v1/agents", { name });
    if (mandate) await this.signMandate(id, mandate);
    return new TestAgent(this.url, id, key);
  }

  signMandate(agentId: string, mandate: unknown): Promise<Signed> {
    return this.sign({ type: "mandate", agentId, mandate });
  }

  async makeToken(name: string, ...scopes: TokenScope[]): Promise<TestToken> {
    const { token, tokenHash } = newServiceToken();
    const usableUntil = new Date(Date.now() + 30 * 24 * 3600 * 1000).toISOString();
    await this.sign({ type: "token", name, scopes, usableUntil, tokenHash });
    return new TestToken(this.url, token);
  }

  approve(...requestIds: string[]): Promise<Signed> {
    return this.sign({ type: "approval", requestIds });
  }

  deny(requestId: string, note?: string): Promise<HeldRequest> {
    return this.post(`/v1/requests/${requestId}/deny`, { note });
  }

  request(id: string): Promise<HeldRequest> {
    return this.get(`/v1/requests/${id}`);
  }

  async pending(): Promise<HeldRequest[]> {
    return (await this.get<Page<HeldRequest>>("/v1/requests?state=pending")).items;
  }

  /** Invites, enrols and endorses another person. */
  async invite(name: string, grant: Grant): Promise<TestPerson> {
    const link = await this.post<NewLink>("/v1/links", { kind: "invitation", name, grant });
    const person = await new TestPerson(this.url, undefined, new URL(link.url).origin).enrol(link.url, name);
    await this.sign({ type: "passkey", linkId: link.id });
    return person;
  }
}
