import { lookup } from "node:dns";
import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import type { LookupFunction } from "node:net";
import { faultOf, isWithin, outOfReach, type Reach } from "./addresses.ts";

const TIMEOUT_MS = 15_000;

export interface Outgoing {
  url: URL;
  reach: Reach;
  headers: Record<string, string | number>;
  body: string | Buffer;
}

export interface Answer {
  status: number;
  retryAfter: string | undefined;
}

/** The only way by which the service reaches out. It rejects with a message that is safe to show. */
export type Network = (outgoing: Outgoing, signal: AbortSignal) => Promise<Answer>;

class OutOfReach extends Error {}

/** One POST. It follows no redirect and reads no body, so a receiver cannot use it to fetch anything. */
export const post: Network = ({ url, reach, headers, body }, signal) =>
  new Promise((resolve, reject) => {
    const fault = faultOf(url, reach);
    if (fault) throw new OutOfReach(`The address ${fault}.`);
    const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
      method: "POST",
      headers: { "user-agent": "Sayso", ...headers },
      lookup: lookupWithin(reach),
      // A pooled socket would skip the lookup, and with it the check.
      agent: false,
      signal,
    });
    const timer = setTimeout(() => request.destroy(Object.assign(new Error(), { code: "ETIMEDOUT" })), TIMEOUT_MS);
    request.on("response", (response) => {
      resolve({ status: response.statusCode ?? 0, retryAfter: response.headers["retry-after"] });
      response.destroy();
    });
    request.on("error", (error: NodeJS.ErrnoException) => {
      reject(error instanceof OutOfReach ? error : new Error(`The connection failed (${error.code ?? error.name}).`));
    });
    request.on("close", () => {
      clearTimeout(timer);
      reject(new Error("The connection ended without an answer."));
    });
    request.end(body);
  });

/** Checks the very addresses that the socket will connect to, so a name cannot change its answer in between. */
function lookupWithin(reach: Reach): LookupFunction {
  return (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const usable = found.filter(({ address }) => isWithin(reach, address));
      const [first] = usable;
      if (!first) return done(new OutOfReach(`The address ${outOfReach(reach)}.`), []);
      return options.all ? done(null, usable) : done(null, first.address, first.family);
    });
  };
}
