import { join } from "node:path";
import { loginFile, readLogin, type Tokens } from "../../login/saved-login.ts";
import { type Credentials, Undelivered } from "./endpoint.ts";

/** After an early renewal has failed, the token that still works is used this long before the next try. */
const PAUSE_MS = 30_000;

/** The saved login's token. It is read for each request, so that a running proxy follows a sign-in or sign-out. */
export class Bearer implements Credentials {
  private readonly url: URL;
  private readonly file: string;
  private renewal: Promise<string | undefined> | undefined;
  private nextEarlyTry = 0;

  constructor(url: URL) {
    this.url = url;
    this.file = loginFile(url);
  }

  async current(): Promise<string | undefined> {
    const { access, renewAt = Number.POSITIVE_INFINITY } = this.saved() ?? {};
    if (!access || Date.now() < renewAt || performance.now() < this.nextEarlyTry) return access;
    const renewed = await this.replace(access).catch(() => undefined);
    if (!renewed) this.nextEarlyTry = performance.now() + PAUSE_MS;
    return renewed ?? access;
  }

  replace(stale: string): Promise<string | undefined> {
    const { renew } = require(join(__dirname, "login", "renew.cjs")) as typeof import("../../login/renew.ts");
    this.renewal ??= renew(this.url, stale)
      .catch(({ message }: Error) => {
        throw new Undelivered(`The login could not be renewed. ${message}`, false);
      })
      .finally(() => {
        this.renewal = undefined;
      });
    return this.renewal;
  }

  private saved(): Tokens | undefined {
    try {
      return readLogin(this.url, this.file)?.tokens;
    } catch (error) {
      throw new Undelivered((error as Error).message, false);
    }
  }
}
