import { LANGUAGES } from "@sayso/mandate";
import {
  type AgentStatus,
  agentStatusSchema,
  CanonicalText,
  canonicalJson,
  checkpointStandingSchema,
  type DecisionAnswer,
  type DecisionQuery,
  decisionAnswerSchema,
  type Evidence,
  evidenceSchema,
  type OutcomeReport,
  type RunReport,
  type RunStanding,
  runStandingSchema,
  type Trust,
  trustSchema,
} from "@sayso/protocol";
import * as z from "zod/mini";
import { Http } from "./http.ts";
import { Stream } from "./stream.ts";

/** `poll` never opens a WebSocket, which suits a process that asks once. */
export type Transport = "stream" | "poll";

/** Filled in by the build. */
declare const SAYSO_VERSION: string | undefined;

const USER_AGENT = `sayso/${typeof SAYSO_VERSION === "string" ? SAYSO_VERSION : "unbuilt"}`;
const ANSWER_MS = 10_000;
/** A larger call takes a connection of its own, so that small ones do not queue behind it. */
const LARGEST_STREAMED_CALL = 128 * 1024;
const SLOWEST_UPLOAD_BYTES_PER_MS = 200;

/** What a client can ask of the service. Nothing that it answers has been verified yet. */
export class Service {
  readonly url: string;
  private readonly http: Http;
  private readonly stream: Stream | undefined;

  constructor(url: string, key: string, transport: Transport) {
    const headers = { authorization: `Bearer ${key}`, "sayso-languages": LANGUAGES.join(), "user-agent": USER_AGENT };
    this.url = url;
    this.http = new Http(url, headers);
    this.stream = transport === "stream" ? new Stream(url, headers) : undefined;
  }

  decide(callText: string, rest: Omit<DecisionQuery, "call">, signal: AbortSignal): Promise<DecisionAnswer> {
    const query = { call: new CanonicalText(callText), ...rest };
    const timeoutMs = (rest.waitSeconds ?? 0) * 1000 + ANSWER_MS + callText.length / SLOWEST_UPLOAD_BYTES_PER_MS;
    return callText.length <= LARGEST_STREAMED_CALL && this.stream?.ready()
      ? this.stream.decide(query, { timeoutMs, signal })
      : this.http.json("/v1/decisions", decisionAnswerSchema, { timeoutMs, signal }, canonicalJson(query));
  }

  connectEarly(): void {
    this.stream?.ready();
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

  /** Lets the service notice that it was rolled back. */
  async showCheckpoint(note: string, signal?: AbortSignal): Promise<void> {
    const body = canonicalJson({ checkpoint: note });
    await this.http.json("/v1/checkpoint", checkpointStandingSchema, { timeoutMs: ANSWER_MS, signal }, body);
  }

  reportRun(id: string, report: RunReport): Promise<RunStanding> {
    const sending = { timeoutMs: ANSWER_MS, method: "PUT" } as const;
    return this.http.json(`/v1/runs/${id}`, runStandingSchema, sending, canonicalJson(report));
  }

  report(report: OutcomeReport, timeoutMs: number): Promise<void> {
    return this.http.post("/v1/outcomes", { timeoutMs }, canonicalJson(report));
  }

  close(): void {
    this.stream?.close();
    this.http.close();
  }
}
