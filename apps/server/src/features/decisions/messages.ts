// What agents send, from bytes to checked and hashed data. Any of it can be done on another thread.
import { identityOf } from "@sayso/mandate/identity";
import { toolOf } from "@sayso/mandate/tools";
import {
  type ClientFrame,
  clientFrameSchema,
  decisionQuerySchema,
  decodeUtf8,
  hashCall,
  isJsonObject,
  type Json,
  type JsonObject,
  type OutcomeReport,
  outcomeReportSchema,
  parseJson,
  readCall,
  SaysoError,
} from "@sayso/protocol";
import type { Query } from "../../core/decisions/exchange.ts";
import type { AskedCall } from "../../core/decisions/record.ts";
import type { Task } from "../../core/scheduling/threads.ts";
import { parseBody } from "../../http/exact-json.ts";
import { readInput } from "../../http/problems.ts";

export type DecideFrame = Query & { type: "decide"; id: number };

export type Frame =
  | DecideFrame
  | Exclude<ClientFrame, { type: "decide" }>
  | ({ type: "unreadable"; id: number | null } & Pick<SaysoError, "code" | "message" | "faults">);

function askedCall(sent: JsonObject): AskedCall {
  const { call, text, hash } = hashCall(readCall(sent));
  const contained = toolOf(call)?.action === "shell" ? call.context?.sandbox === true : undefined;
  return { server: call.server, tool: call.tool, contained, text, hash, identity: identityOf(call) };
}

export const READ_QUERY: Task<Uint8Array, Query> = {
  name: "read a query",
  run(bytes) {
    const query = readInput(decisionQuerySchema, parseBody(bytes) ?? {});
    return { ...query, call: askedCall(query.call) };
  },
};

export const READ_REPORT: Task<Uint8Array, OutcomeReport> = {
  name: "read a report",
  run: (bytes) => readInput(outcomeReportSchema, parseBody(bytes) ?? {}),
};

export const READ_FRAME: Task<Uint8Array, Frame> = {
  name: "read a frame",
  run(bytes) {
    let value: Json = null;
    try {
      value = parseJson(decodeUtf8(bytes));
      const frame = readInput(clientFrameSchema, value);
      return frame.type === "decide" ? { ...frame, call: askedCall(frame.call) } : frame;
    } catch (error) {
      if (!(error instanceof SaysoError)) throw error;
      return { type: "unreadable", id: idOf(value), code: error.code, message: error.message, faults: error.faults };
    }
  },
};

function idOf(frame: Json): number | null {
  const id = isJsonObject(frame) ? frame.id : undefined;
  return typeof id === "number" && Number.isSafeInteger(id) && id >= 0 ? id : null;
}
