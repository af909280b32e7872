import { AuthorizationServerMismatchError, computeScopeUnion, OAuthError } from "@modelcontextprotocol/client";
import { SaysoError, visibleText } from "@sayso/protocol";
import { openInBrowser } from "./browser.ts";
import { exclusively } from "./lock.ts";
import { readLoginOptions } from "./options.ts";
import { readLogin, writeLogin } from "./saved-login.ts";
import { signIn } from "./sign-in.ts";

export const usage = `Usage: sayso-mcp login URL [OPTIONS]

Signs in to a remote MCP server with OAuth. Every \`sayso-mcp --url URL\` of this user then uses the login, and renews
it. \`sayso-mcp logout URL\` ends it.

  --scope "A B"              Scopes to ask for, with those that the server demands and those of the last login
  --no-browser               Only print the link
  --client-id ID             A client that you registered, for a server that does not register one itself
  --callback-port PORT       The port in its redirect address, http://localhost:PORT/callback
  --client-credentials       Sign in as that client, with no person, as in CI
  --private-key FILE         That client's key, in place of a secret
  --issuer URL               The only authorization server that may see that client's credentials

  SAYSO_OAUTH_CLIENT_SECRET  That client's secret, if it has one`;

const LONGEST_CAUSE = 300;

function explained(error: Error): SaysoError {
  if (error instanceof SaysoError) return new SaysoError(error.code, visibleText(error.message));
  let why = error.message.slice(0, LONGEST_CAUSE);
  if (error instanceof OAuthError) why = `The authorization server answered ${error.code}: ${why}`;
  if (error instanceof AuthorizationServerMismatchError)
    why = `The client belongs to ${error.recordedIssuer}, and the server names ${error.currentIssuer}. If that is right, give its --client-id and --issuer.`;
  else if (/registration/i.test(error.message))
    why =
      "The server did not register a client. If it has OAuth, register one with its provider, and give --client-id.";
  return new SaysoError("login_failed", `The sign-in failed. ${visibleText(why)}`);
}

export async function run(args: string[]): Promise<number> {
  const { url, scopes, opensBrowser, ...options } = readLoginOptions(args, process.env);
  const earlier = readLogin(url);
  const given = options.given ?? earlier?.given;
  const show = (link: URL): void => {
    console.log(`Open this link, and sign in:\n\n  ${link.href}\n`);
    console.log("A browser on another machine ends on a page that cannot load. Paste that page's address here.");
    if (opensBrowser) openInBrowser(link);
  };
  const scope = computeScopeUnion(earlier?.scope, ...scopes);
  const callbackPort = options.callbackPort ?? given?.callbackPort;
  const login = await signIn({ url, given, scope, callbackPort, show }).catch((error) => {
    throw explained(error);
  });
  await exclusively(url, async () => writeLogin(url, login));
  console.log(`Signed in to ${login.server}.`);
  return 0;
}
