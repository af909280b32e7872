import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { SaysoError } from "@sayso/protocol";

const PATIENCE_MINUTES = 10;

/** Where the browser comes back to. On a machine with no browser, the person pastes that address. */
export class Callback {
  private readonly listener = createServer();

  /** Gives the redirect address. Port 0 is any free one. */
  async listen(port: number): Promise<string> {
    await once(this.listener.listen(port, "127.0.0.1"), "listening").catch(({ code }) => {
      throw new SaysoError("login_failed", `Port ${port} cannot be used for the browser's return (${code}).`);
    });
    return `http://localhost:${(this.listener.address() as AddressInfo).port}/callback`;
  }

  /** The first answer that carries this state. Any web page can call the listener, so others are ignored. */
  async answer(state: string): Promise<URLSearchParams> {
    const typed = createInterface({ input: process.stdin });
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const take = (address: string): boolean => {
          const answer = new URLSearchParams(/\?([^#\s'"]*)/.exec(address)?.[1]);
          if (answer.get("state") === state) resolve(answer);
          return answer.get("state") === state;
        };
        this.listener.on("request", ({ url = "" }, response) => {
          const isOurs = take(url);
          response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain; charset=utf-8", connection: "close" });
          response.end(
            isOurs
              ? "You can close this tab, and go back to the terminal."
              : "This is not the sign-in that is waiting.",
          );
        });
        typed.on("line", (line) => {
          if (line.trim() && !take(line)) console.error("That is not this sign-in's address. Paste the whole of it.");
        });
        const late = new SaysoError("login_failed", `Nobody signed in within ${PATIENCE_MINUTES} minutes.`);
        timer = setTimeout(reject, PATIENCE_MINUTES * 60_000, late);
      });
    } finally {
      clearTimeout(timer);
      typed.close();
      process.stdin.destroy();
    }
  }

  close(): void {
    this.listener.close().closeAllConnections();
  }
}
