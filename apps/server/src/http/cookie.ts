import type { FastifyReply, FastifyRequest } from "fastify";
import { originOf, SIGN_IN_COOKIE } from "./access.ts";

/** The longest that browsers keep one. The service decides when the sign-in itself ends. */
const COOKIE_SECONDS = 400 * 24 * 3600;

/** An empty token clears the cookie. */
export function setSignInCookie(request: FastifyRequest, reply: FastifyReply, token: string): void {
  reply.header(
    "set-cookie",
    request.server.serializeCookie(SIGN_IN_COOKIE, token, {
      path: "/",
      httpOnly: true,
      sameSite: "strict",
      secure: originOf(request).startsWith("https:"),
      maxAge: token ? COOKIE_SECONDS : 0,
    }),
  );
}
