import { DEFAULT_URL, Http, serviceUrl } from "@sayso/client";
import { isServiceToken, SaysoError, TOKEN_PREFIX, type TokenScope } from "@sayso/protocol";

export const PATIENCE = { timeoutMs: 60_000 };

function urlInEnvironment(): string {
  return serviceUrl(process.env.SAYSO_URL?.trim() || DEFAULT_URL, "SAYSO_URL");
}

/** The service, as a program with the token in `SAYSO_TOKEN` reaches it. `scope` is for the message if there is none. */
export async function withTokenService<Result>(
  scope: TokenScope,
  use: (http: Http) => Promise<Result>,
  url: string = urlInEnvironment(),
): Promise<Result> {
  const token = process.env.SAYSO_TOKEN?.trim() ?? "";
  if (!isServiceToken(token)) {
    const problem = token ? `is not a whole service token, which starts with "${TOKEN_PREFIX}"` : "is not set";
    const cure = `An admin makes a token with the scope "${scope}" at ${url}/settings.`;
    throw new SaysoError("invalid_token", `SAYSO_TOKEN ${problem}. ${cure}`);
  }
  const http = new Http(url, { authorization: `Bearer ${token}` });
  return use(http).finally(() => http.close());
}
