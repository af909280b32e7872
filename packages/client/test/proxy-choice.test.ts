import { expect, test } from "vitest";
import { outboundProxyFor } from "../src/network/proxy-choice.ts";

const choice = (url, env) => outboundProxyFor(new URL(url), { HTTPS_PROXY: "http://proxy.test:3128", ...env })?.href;

test.each([
  ["https://a.example.test", "*"],
  ["https://a.example.test", "example.test"],
  ["https://example.test", ".example.test"],
  ["https://a.example.test.", " other.test , *.EXAMPLE.test. ,"],
  ["https://a.example.test", "other.test example.test:443"],
  ["https://10.1.2.3", "example.test,10.0.0.0/8"],
  ["https://10.1.2.3:8443", "10.1.2.3:8443"],
  ["https://[fd00::1]", "fd00::/8"],
  ["https://[fd00::1]", "[fd00:0::1]:443"],
  ["https://localhost:8787", ""],
  ["https://[::1]", ""],
  ["http://example.test", ""],
])("%s is reached directly with NO_PROXY=%j", (url, NO_PROXY) => {
  expect(choice(url, { NO_PROXY })).toBeUndefined();
});

test.each([
  ["https://badexample.test", "example.test"],
  ["https://example.test", "a.example.test,example.test:8443"],
  ["https://example.test", ",., ,"],
  ["https://10.1.2.3", "2.3,10.1.2.30,11.0.0.0/8,10.0.0.0/99,10.0.0.0/,::/0"],
])("%s goes through the proxy with NO_PROXY=%j", (url, NO_PROXY) => {
  expect(choice(url, { NO_PROXY })).toBe("http://proxy.test:3128/");
});

test("the lower-case names come first, and the scheme may be left out", () => {
  expect(choice("https://a.test", { https_proxy: " other.test:1 " })).toBe("http://other.test:1/");
  expect(choice("https://a.test", { no_proxy: "a.test", NO_PROXY: "b.test" })).toBeUndefined();
});

test.each(["socks5://me:hunter2@proxy.test", "http://me:hunter2@"])("%s is refused, unquoted", (HTTPS_PROXY) => {
  expect(() => choice("https://a.test", { HTTPS_PROXY })).toThrow(/^HTTPS_PROXY must be(?!.*hunter2)/);
});
