import { canonicalJson, type Fault, type Problem, parseJson, randomToken } from "@sayso/protocol";

const ANSWER_SECONDS = 15;
/** For what reads much of the log, such as a search or a backtest. */
export const SLOW_ANSWER_SECONDS = 120;
/** A large call on a poor connection. */
const DOWNLOAD_SECONDS = 120;
const UPLOADED_A_SECOND = 50_000;
const CHANGE_SECONDS = 10;
const PAUSES_BETWEEN_TRIES_MS = [300, 1500];

/** Why there is no answer. Every other code is a refusal by the service. */
const SILENCES = {
  unreachable: "Sayso cannot be reached. Check your connection and try again.",
  timed_out: "Sayso is taking too long to answer. Try again.",
  unconfirmed: "Sayso did not answer, so this may or may not have been done. It is safe to try again.",
};

/** A refusal by the service, or its silence. The message is fit to show. */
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

function silence(code: keyof typeof SILENCES, status = 0): ApiError {
  return new ApiError({ code, status, detail: SILENCES[code] });
}

export function isSilence(error: unknown): boolean {
  return hasCode(error, ...Object.keys(SILENCES));
}

interface Sending {
  body?: unknown;
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** How long the service may take to begin its answer. */
  seconds?: number;
}

async function exchange(
  method: string,
  path: string,
  { body, signal, headers, seconds = ANSWER_SECONDS }: Sending,
): Promise<{ response: Response; text: string }> {
  const json = body === undefined ? undefined : canonicalJson(body);
  const allHeaders = json === undefined ? headers : { "content-type": "application/json", ...headers };
  const ending = new AbortController();
  const end = (): void => ending.abort();
  if (signal?.aborted) end();
  signal?.addEventListener("abort", end);
  let timer = setTimeout(end, 1000 * (seconds + (json?.length ?? 0) / UPLOADED_A_SECOND));
  try {
    const response = await fetch(path, { method, headers: allHeaders, body: json, signal: ending.signal });
    clearTimeout(timer);
    timer = setTimeout(end, 1000 * DOWNLOAD_SECONDS);
    return { response, text: await response.text() };
  } catch {
    throw silence(ending.signal.aborted ? "timed_out" : "unreachable");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
  }
}

/** One request, with a time limit. */
export async function send<Answer>(method: string, path: string, sending: Sending = {}): Promise<Answer> {
  const { response, text } = await exchange(method, path, sending);
  const isJson = /^application\/(problem\+)?json(;|$)/.test(response.headers.get("content-type") ?? "");
  const answer: unknown = isJson && text ? parseJson(text) : text;
  if (response.ok) return answer as Answer;
  // Anything but a problem document comes from something in between, such as a reverse proxy.
  throw isJson && (answer as Problem).code ? new ApiError(answer as Problem) : silence("unreachable", response.status);
}

/** Sends a request that is safe to repeat until the service answers it, or has been silent three times. */
export async function insist<Answer>(method: string, path: string, sending: Sending): Promise<Answer> {
  for (const pause of [0, ...PAUSES_BETWEEN_TRIES_MS]) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      return await send<Answer>(method, path, { seconds: CHANGE_SECONDS, ...sending });
    } catch (error) {
      if (!isSilence(error)) throw error;
    }
  }
  throw silence("unconfirmed");
}

const changesUnderWay = new Map<string, Promise<unknown>>();
/** The last change, if it got no answer. Trying it again asks for that answer. */
let unconfirmed: { identity: string; key: string } | undefined;

/**
 * Every change goes through here. A second tap joins the first, and all tries carry one idempotency key, so the
 * service makes the change once and repeats its answer.
 */
function change<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
  const identity = canonicalJson([method, path, body ?? null]);
  const underWay = changesUnderWay.get(identity);
  if (underWay) return underWay as Promise<Answer>;
  const key = unconfirmed?.identity === identity ? unconfirmed.key : randomToken();
  unconfirmed = undefined;
  const answer = insist<Answer>(method, path, { body, headers: { "idempotency-key": key } })
    .catch((error) => {
      if (isSilence(error)) unconfirmed = { identity, key };
      throw error;
    })
    .finally(() => changesUnderWay.delete(identity));
  changesUnderWay.set(identity, answer);
  return answer;
}

/** Exact JSON in both directions. An answer that is not JSON comes as text. */
export const api = {
  get: <Answer>(path: string, signal?: AbortSignal, seconds?: number): Promise<Answer> =>
    send("GET", path, { signal, seconds }),
  /** A `POST` that changes nothing, such as a draft or a backtest. */
  ask: <Answer>(path: string, body: unknown, signal?: AbortSignal, seconds?: number): Promise<Answer> =>
    send("POST", path, { body, signal, seconds }),
  post: <Answer>(path: string, body: unknown = {}, signal?: AbortSignal): Promise<Answer> =>
    signal ? send("POST", path, { body, signal, seconds: SLOW_ANSWER_SECONDS }) : change("POST", path, body),
  put: <Answer>(path: string, body: unknown): Promise<Answer> => change("PUT", path, body),
  delete: <Answer = void>(path: string): Promise<Answer> => change("DELETE", path),
};

/** A path with those parameters that have a value. */
export function withQuery(path: string, parameters: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path;
}
