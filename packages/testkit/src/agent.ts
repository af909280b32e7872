import { type DecisionAnswer, type DecisionQuery, newNonce, type RunReport, type RunStanding } from "@sayso/protocol";
import { bodyOf, type Reply, send } from "./http.ts";

/** An agent that speaks the HTTP API directly and checks nothing. */
export class TestAgent {
  readonly url: string;
  readonly id: string;
  readonly key: string;

  constructor(url: string, id: string, key: string) {
    this.url = url;
    this.id = id;
    this.key = key;
  }

  /** The variables that a proxy or hook needs. */
  get env(): Record<string, string> {
    return { SAYSO_URL: this.url, SAYSO_KEY: this.key };
  }

  send<Body>(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Reply<Body>> {
    return send(method, this.url + path, { authorization: `Bearer ${this.key}` }, body, signal);
  }

  async decide(call: unknown, query: Partial<DecisionQuery> = {}, signal?: AbortSignal): Promise<DecisionAnswer> {
    return bodyOf(await this.send("POST", "/v1/decisions", { call, nonce: newNonce(), ...query }, signal));
  }

  async reportRun(id: string, report: RunReport = {}): Promise<RunStanding> {
    return bodyOf(await this.send("PUT", `/v1/runs/${id}`, report));
  }

  /** Makes a call that must be held, and gives its request's id. */
  async hold(call: unknown, query: Partial<DecisionQuery> = {}): Promise<string> {
    const answer = await this.decide(call, query);
    if (answer.decision !== "pending" || !answer.request) throw new Error(`Not held: ${answer.reason}`);
    return answer.request.id;
  }
}
