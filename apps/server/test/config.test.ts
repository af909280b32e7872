import { expect, test } from "vitest";
import { readConfig } from "../src/config.ts";

test("with nothing set, the service is on loopback and trusts no proxy", () => {
  expect(readConfig({})).toMatchObject({
    port: 8787,
    host: "localhost",
    publicUrl: "http://localhost:8787",
    trustedProxies: [],
  });
  expect(readConfig({ SAYSO_PORT: " 9000\r", SAYSO_PUBLIC_URL: "" }).publicUrl).toBe("http://localhost:9000");
});

test.each(["https://sayso.example.test", "https://sayso.example.test/", " HTTPS://Sayso.Example.Test:443\r"])(
  "%j is one public URL",
  (url) => {
    expect(readConfig({ SAYSO_PUBLIC_URL: url }).publicUrl).toBe("https://sayso.example.test");
  },
);

test.each([
  ["SAYSO_PORT", "80a", "number"],
  ["SAYSO_PORT", "65536", "number"],
  ["SAYSO_PUBLIC_URL", "sayso.example.test", "whole address"],
  ["SAYSO_PUBLIC_URL", "https://example.test/sayso", "no path"],
  ["SAYSO_PUBLIC_URL", "http://127.0.0.1:8787", "IP address"],
  ["SAYSO_PUBLIC_URL", "https://[::1]", "IP address"],
  ["SAYSO_PUBLIC_URL", "http://nas.lan:8787", "plain HTTP"],
  ["SAYSO_TRUSTED_PROXIES", "true", "CIDR"],
  ["SAYSO_TRUSTED_PROXIES", "10.0.0.0/33", "CIDR"],
  ["SAYSO_METRICS_TOKEN", "short", "16 characters"],
  ["SAYSO_LOG_LEVEL", "loud", "one of"],
])("%s=%s is refused by name", (variable, value, cause) => {
  expect(() => readConfig({ [variable]: value })).toThrow(
    expect.objectContaining({
      code: "invalid_configuration",
      message: expect.stringMatching(`^${variable} .*${cause}`),
    }),
  );
});
