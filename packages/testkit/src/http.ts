import { canonicalJson, type Problem, parseJson } from "@sayso/protocol";

export interface Reply<Body> {
  status: number;
  headers: Headers;
  text: string;
  body: Body;
}

/** A refusal by the service. Tests match on `code` and `status`. */
export class Refusal extends Error {
  readonly code: string;
  readonly status: number;

  constructor(problem: Problem) {
    super(`${problem.code}: ${problem.detail}`);
    this.code = problem.code;
    this.status = problem.status;
  }
}

/** A string body is sent as it is; anything else as exact JSON. */
export async function send<Body>(
  method: string,
  url: string,
  headers: Record<string, string>,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Reply<Body>> {
  const response = await fetch(url, {
    method,
    signal,
    headers: body === undefined ? headers : { "content-type": "application/json", ...headers },
    body: body === undefined || typeof body === "string" ? body : canonicalJson(body),
  });
  const text = await response.text();
  const isJson = text !== "" && /^application\/(problem\+)?json(;|$)/.test(response.headers.get("content-type") ?? "");
  return { status: response.status, headers: response.headers, text, body: (isJson ? parseJson(text) : text) as Body };
}

export function bodyOf<Body>(reply: Reply<Body>): Body {
  if (reply.status >= 400) throw new Refusal(reply.body as Problem);
  return reply.body;
}
