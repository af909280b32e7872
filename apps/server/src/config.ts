import { isIP } from "node:net";
import { resolve } from "node:path";
import { SaysoError, visibleText } from "@sayso/protocol";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

export interface TelemetryConfig {
  url: string;
  protocol: string;
  withArguments: boolean;
}

export interface Config {
  port: number;
  host: string;
  dataDir: string;
  /** An origin, without a trailing slash. */
  publicUrl: string;
  /** Addresses or ranges whose `X-Forwarded-For` is believed. */
  trustedProxies: string[];
  /** `/metrics` exists only when this is set. */
  metricsToken: string | undefined;
  /** Where decisions are sent as OpenTelemetry logs. */
  telemetry: TelemetryConfig | undefined;
  logLevel: string;
}

function invalid(variable: string, problem: string): SaysoError {
  return new SaysoError("invalid_configuration", `${variable} ${visibleText(problem)}`);
}

export function settingIn(env: NodeJS.ProcessEnv, variable: string): string | undefined {
  return env[variable]?.trim() || undefined;
}

export function readConfig(env: NodeJS.ProcessEnv): Config {
  const setting = (variable: string): string | undefined => settingIn(env, variable);
  const port = portIn(env, "SAYSO_PORT") ?? 8787;
  const metricsToken = setting("SAYSO_METRICS_TOKEN");
  if (metricsToken && metricsToken.length < 16) throw invalid("SAYSO_METRICS_TOKEN", "needs 16 characters or more.");
  const logLevel = setting("SAYSO_LOG_LEVEL")?.toLowerCase() ?? "info";
  if (!LOG_LEVELS.includes(logLevel)) throw invalid("SAYSO_LOG_LEVEL", `must be one of ${LOG_LEVELS.join(", ")}.`);
  return {
    port,
    host: setting("SAYSO_HOST") ?? "localhost",
    dataDir: resolve(setting("SAYSO_DATA_DIR") ?? "data"),
    publicUrl: readPublicUrl(setting("SAYSO_PUBLIC_URL") ?? `http://localhost:${port}`),
    trustedProxies: (setting("SAYSO_TRUSTED_PROXIES")?.split(/[\s,]+/) ?? []).filter(Boolean).map(readProxyRange),
    metricsToken,
    telemetry: readTelemetry(env),
    logLevel,
  };
}

export function portIn(env: NodeJS.ProcessEnv, variable: string): number | undefined {
  const text = settingIn(env, variable);
  if (text === undefined) return undefined;
  const port = Number(text);
  if (!/^\d+$/.test(text) || port < 1 || port > 65_535) {
    throw invalid(variable, `must be a number from 1 to 65535, not "${text}".`);
  }
  return port;
}

function readPublicUrl(text: string): string {
  const refuse = (problem: string): SaysoError => invalid("SAYSO_PUBLIC_URL", problem);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw refuse("must be a whole address, such as https://sayso.example.com.");
  }
  if (url.href !== `${url.origin}/`) throw refuse(`must have no path, query or user name. Use ${url.origin}.`);
  if (isIP(url.hostname.replace(/^\[|\]$/g, ""))) {
    throw refuse("is an IP address, and passkeys need a host name. Use localhost, or a name with HTTPS.");
  }
  if (url.protocol === "http:" && !/(^|\.)localhost$/.test(url.hostname)) {
    throw refuse(
      `is plain HTTP, where passkeys work only on localhost. Use --domain, or serve https://${url.host} from a reverse proxy.`,
    );
  }
  return url.origin;
}

function readProxyRange(range: string): string {
  const [, address = "", bits] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(range) ?? [];
  const longestPrefix = { 4: 32, 6: 128 }[isIP(address)];
  if (["loopback", "uniquelocal"].includes(range) || (longestPrefix && Number(bits ?? 0) <= longestPrefix))
    return range;
  throw invalid("SAYSO_TRUSTED_PROXIES", `takes IP addresses, CIDR ranges, loopback or uniquelocal, not "${range}".`);
}

/** OpenTelemetry's own variables. Its SDK reads the rest of them, such as the headers. */
function readTelemetry(env: NodeJS.ProcessEnv): TelemetryConfig | undefined {
  const word = (variable: string): string | undefined => settingIn(env, variable)?.toLowerCase();
  const url =
    settingIn(env, "OTEL_EXPORTER_OTLP_LOGS_ENDPOINT") ??
    settingIn(env, "OTEL_EXPORTER_OTLP_ENDPOINT")?.replace(/\/*$/, "/v1/logs");
  if (!url || word("OTEL_SDK_DISABLED") === "true" || word("OTEL_LOGS_EXPORTER") === "none") return undefined;
  const protocol = word("OTEL_EXPORTER_OTLP_LOGS_PROTOCOL") ?? word("OTEL_EXPORTER_OTLP_PROTOCOL") ?? "http/protobuf";
  const withArguments = word("SAYSO_OTEL_ARGUMENTS") ?? "false";
  if (!["true", "false"].includes(withArguments)) throw invalid("SAYSO_OTEL_ARGUMENTS", "must be true or false.");
  return { url, protocol, withArguments: withArguments === "true" };
}
