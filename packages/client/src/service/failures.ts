import { type ErrorCode, type Problem, SaysoError } from "@sayso/protocol";

const ABSENT = new Set(["service_unreachable", "service_silent", "shutting_down"]);
const PASSING = new Set([...ABSENT, "storage_failed", "rate_limited", "internal_error"]);

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof SaysoError && error.code === code;
}

/** Whether the service is away, as it is during a restart. */
export function isAbsence(error: unknown): boolean {
  return error instanceof SaysoError && ABSENT.has(error.code);
}

/** Whether the same question may get a better answer in a moment. */
export function mayPass(error: unknown): boolean {
  return error instanceof SaysoError && PASSING.has(error.code);
}

/** The service's own answer did not arrive. A gateway may have put any page in its place, even after a decision. */
export function wentUnanswered(error: unknown): boolean {
  return mayPass(error) || hasCode(error, "unexpected_answer");
}

export function unreachable(url: string, why: string): SaysoError {
  return new SaysoError(
    "service_unreachable",
    `Sayso cannot be reached at ${url} (${why}). Check that the service is running and that SAYSO_URL is right.`,
  );
}

export function silent(url: string): SaysoError {
  return new SaysoError("service_silent", `Sayso at ${url} did not answer in time. Check the service, then retry.`);
}

export function unexpected(url: string, what: string): SaysoError {
  return new SaysoError(
    "unexpected_answer",
    `${url} answered with ${what}. Check that SAYSO_URL names the Sayso service itself, with no sign-in page before it.`,
  );
}

export function refused({ code, detail }: Problem): SaysoError {
  return new SaysoError(code as ErrorCode, detail);
}
