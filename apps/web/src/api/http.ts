import { canonicalJson, type Fault, type Problem, parseJson } from "@sayso/protocol";

/** A refusal by the service, or `unreachable`. Its message is fit to show. */
export class ApiError extends Error {
  readonly code: string;
  readonly status: number;
  readonly faults: Fault[] | undefined;

  constructor({ code, status, detail, faults }: Pick<Problem, "code" | "status" | "detail" | "faults">) {
    super(detail);
    this.code = code;
    this.status = status;
    this.faults = faults;
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof ApiError && codes.includes(error.code);
}

function unreachable(status = 0): ApiError {
  return new ApiError({
    code: "unreachable",
    status,
    detail: "Sayso cannot be reached. Check your connection and try again.",
  });
}

interface Sending {
  body?: unknown;
  signal?: AbortSignal;
  headers?: Record<string, string>;
}

export async function send<Answer>(
  method: string,
  path: string,
  { body, signal, headers }: Sending = {},
): Promise<Answer> {
  const content =
    body === undefined
      ? { headers }
      : { headers: { "content-type": "application/json", ...headers }, body: canonicalJson(body) };
  const fail = (): never => {
    throw unreachable();
  };
  const response = await fetch(path, { method, signal, ...content }).catch(fail);
  const text = await response.text().catch(fail);
  const isJson = /^application\/(problem\+)?json(;|$)/.test(response.headers.get("content-type") ?? "");
  const answer: unknown = isJson && text ? parseJson(text) : text;
  if (response.ok) return answer as Answer;
  // Anything but a problem document comes from something in between, such as a reverse proxy.
  throw isJson && (answer as Problem).code ? new ApiError(answer as Problem) : unreachable(response.status);
}

/** Exact JSON in both directions. An answer that is not JSON comes as text. */
export const api = {
  get: <Answer>(path: string, signal?: AbortSignal): Promise<Answer> => send("GET", path, { signal }),
  post: <Answer>(path: string, body: unknown = {}, signal?: AbortSignal): Promise<Answer> =>
    send("POST", path, { body, signal }),
  put: <Answer>(path: string, body: unknown): Promise<Answer> => send("PUT", path, { body }),
  patch: <Answer>(path: string, body: unknown): Promise<Answer> => send("PATCH", path, { body }),
  delete: <Answer = void>(path: string): Promise<Answer> => send("DELETE", path),
};

/** A path with those parameters that have a value. */
export function withQuery(path: string, parameters: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path;
}
