import type { App } from "./app-type.ts";

export function contentSecurityPolicy(styleNonce?: string, socketOrigins: string[] = []): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self'${styleNonce ? ` 'nonce-${styleNonce}'` : ""}`,
    "img-src 'self' data:",
    "font-src 'self'",
    // Older Safari does not count WebSockets as 'self'.
    ["connect-src 'self'", ...socketOrigins].join(" "),
    "manifest-src 'self'",
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export function useSecurityHeaders(app: App, publicUrl: string): void {
  const forPrograms = { "cache-control": "no-store", "x-content-type-options": "nosniff" };
  const forBrowsers = {
    ...forPrograms,
    "content-security-policy": contentSecurityPolicy(),
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    ...(publicUrl.startsWith("https:") && { "strict-transport-security": "max-age=31536000" }),
  };
  app.addHook("onRequest", (request, reply, done) => {
    reply.headers(request.headers.authorization?.startsWith("Bearer sayso1.") ? forPrograms : forBrowsers);
    done();
  });
}
