import { STATUS_CODES } from "node:http";
import {
  callTooLarge,
  type Fault,
  formatPath,
  type Problem,
  SaysoError,
  SERVICE_ERROR_STATUS,
  type ServiceErrorCode,
} from "@sayso/protocol";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import type { Logger } from "pino";
import type * as z from "zod/mini";
import { plainFault } from "./plain-faults.ts";

const MOST_FAULTS = 20;

/** Checks a request part or a frame, and names the position of each fault. */
export function readInput<Value>(schema: z.ZodMiniType<Value>, input: unknown): Value {
  const result = schema.safeParse(input, { error: plainFault });
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, MOST_FAULTS)
    .map(({ path, message }): Fault => ({ path: path as Fault["path"], message: message.slice(0, 200) }));
  const sentences = faults.map(
    ({ path, message }) => `${path.length > 0 ? `"${formatPath(path)}"` : "The input"} ${message}.`,
  );
  throw new SaysoError("invalid_input", sentences.slice(0, 3).join(" "), { faults });
}

export function nothingHere(): SaysoError {
  return new SaysoError("not_found", "There is nothing at this address.");
}

function expected(error: unknown, bodyLimit: number | undefined): SaysoError | undefined {
  if (error instanceof SaysoError) return error.code in SERVICE_ERROR_STATUS ? error : undefined;
  const { statusCode = 500 } = error as FastifyError;
  if (statusCode === 413) {
    if (!bodyLimit || bodyLimit > 8 * 2 ** 20) return callTooLarge();
    return new SaysoError("too_large", `The body is larger than this route's limit of ${bodyLimit / 1024} KiB.`);
  }
  if (statusCode === 415) return new SaysoError("unsupported_media_type", "Send the body as application/json.");
  if (statusCode === 404) return nothingHere();
  return statusCode < 500 ? new SaysoError("invalid_input", "The HTTP request is malformed.") : undefined;
}

/** What went wrong inside stays in the service's log. */
export function toProblem(error: unknown, logger: Logger, request?: FastifyRequest): Problem {
  const known = expected(error, request?.routeOptions.bodyLimit);
  if (!known) logger.error({ err: error, route: request?.routeOptions.url }, "A request failed");
  const code = (known?.code ?? "internal_error") as ServiceErrorCode;
  const status = SERVICE_ERROR_STATUS[code];
  return {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "Error",
    status,
    code,
    detail: known?.message ?? "The service failed. Its log says why.",
    faults: known?.faults,
  };
}

export function sendProblem(reply: FastifyReply, problem: Problem): FastifyReply {
  return reply.status(problem.status).type("application/problem+json").send(JSON.stringify(problem));
}
