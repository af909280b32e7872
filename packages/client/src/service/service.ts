import {
  type AgentStatus,
  agentStatusSchema,
  CanonicalText,
  canonicalJson,
  type DecisionAnswer,
  type DecisionQuery,
  decisionAnswerSchema,
  type Evidence,
  evidenceSchema,
  type OutcomeReport,
  type Trust,
  trustSchema,
} from "@sayso/protocol";
import * as z from "zod/mini";
import { Http } from "./http.ts";
import { loopbackWire } from "./loopback.ts";
import type { Stream } from "./stream.ts";
import { pooledWire } from "./wire.ts";

const ANSWER_MS = 10_000;
/** A larger call takes a connection of its own, so that small ones do not queue behind it. */
const LARGEST_STREAMED_CALL = 128 * 1024;
const SLOWEST_UPLOAD_BYTES_PER_MS = 200;

/** What a client can ask of the service. Nothing that it answers has been verified yet. */
export class Service {
  readonly url: string;
  private readonly http: Http;
  private stream: Stream | undefined;
  private readonly streamLoaded: Promise<void> | undefined;
  private closed = false;

  constructor(url: string, key: string, transport: "stream" | "poll") {
    this.url = url;
    this.http = new Http(url, key, (transport === "poll" && loopbackWire(url)) || pooledWire(url));
    if (transport === "poll") return;
    this.streamLoaded = import("./stream.ts").then(({ Stream }) => {
      if (!this.closed) this.stream = new Stream(url, key);
    });
  }

  decide(callText: string, rest: Omit<DecisionQuery, "call">, signal: AbortSignal): Promise<DecisionAnswer> {
    const query = { call: new CanonicalText(callText), ...rest };
    const timeoutMs = (rest.waitSeconds ?? 0) * 1000 + ANSWER_MS + callText.length / SLOWEST_UPLOAD_BYTES_PER_MS;
    return callText.length <= LARGEST_STREAMED_CALL && this.stream?.ready()
      ? this.stream.decide(query, { timeoutMs, signal })
      : this.http.json("/v1/decisions", decisionAnswerSchema, { timeoutMs, signal }, canonicalJson(query));
  }

  connectEarly(): void {
    this.streamLoaded?.then(() => this.stream?.ready());
  }

  agent(signal?: AbortSignal): Promise<AgentStatus> {
    return this.http.json("/v1/agent", agentStatusSchema, { timeoutMs: ANSWER_MS, signal });
  }

  trust(signal?: AbortSignal): Promise<Trust> {
    return this.http.json("/v1/trust", trustSchema, { timeoutMs: ANSWER_MS, signal });
  }

  evidence(hash: string, signal?: AbortSignal): Promise<Evidence> {
    return this.http.json(`/v1/evidence/${hash}`, evidenceSchema, { timeoutMs: ANSWER_MS, signal });
  }

  checkpoint(): Promise<string> {
    return this.http.text("/v1/checkpoint", { timeoutMs: ANSWER_MS });
  }

  async consistency(from: number, to: number): Promise<string[]> {
    const schema = z.object({ proof: z.array(z.string()) });
    return (await this.http.json(`/v1/consistency?from=${from}&to=${to}`, schema, { timeoutMs: ANSWER_MS })).proof;
  }

  report(report: OutcomeReport, timeoutMs: number): Promise<void> {
    return this.http.post("/v1/outcomes", { timeoutMs }, canonicalJson(report));
  }

  close(): void {
    this.closed = true;
    this.stream?.close();
    this.http.close();
  }
}
