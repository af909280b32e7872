import { Receiver } from "@sayso/server/testing";
import { afterAll, describe, expect, test } from "vitest";
import { vapidSubject } from "../../src/features/notifications/formats/vapid.ts";
import { mayNotify, nextAttempt } from "../../src/features/notifications/pacing.ts";
import { isWithin, readAddress } from "../../src/network/addresses.ts";
import { post } from "../../src/network/post.ts";

describe("addresses, judged without connecting", () => {
  test.each(["93.184.215.14", "2606:4700::1111", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e"])(
    "%s is public",
    (address) => {
      expect([isWithin("public", address), isWithin("private", address)]).toEqual([true, true]);
    },
  );

  test.each([
    "127.0.0.1",
    "10.1.2.3",
    "172.16.0.1",
    "192.168.1.1",
    "100.64.0.1",
    "::1",
    "fd00::1",
    "::ffff:10.0.0.1",
    "64:ff9b::a00:1",
  ])("%s is for channels only", (address) => {
    expect([isWithin("public", address), isWithin("private", address)]).toEqual([false, true]);
  });

  test.each([
    "0.0.0.0",
    "169.254.1.1",
    "224.0.0.1",
    "255.255.255.255",
    "192.0.2.1",
    "::",
    "fe80::1",
    "fec0::1",
    "ff02::1",
    "::a00:1",
    "2002:a00:1::1",
  ])("%s is for nothing", (address) => {
    expect([isWithin("public", address), isWithin("private", address)]).toEqual([false, false]);
  });

  test.each([
    "http://push.example/a",
    "https://127.1/a",
    "https://0x7f000001/a",
    "https://2130706433/a",
    "https://[::ffff:7f00:1]/a",
    "file:///a",
    "push.example/a",
  ])("a push endpoint must be public HTTPS: %s", (endpoint) => {
    expect(() => readAddress(endpoint, "public")).toThrow(expect.objectContaining({ code: "invalid_address" }));
  });
});

describe("the network", async () => {
  const receiver = await Receiver.start();
  const { port } = new URL(receiver.url);
  const send = (url, reach) =>
    post({ url: new URL(url), reach, headers: {}, body: "hello" }, new AbortController().signal);
  afterAll(() => receiver.stop());

  test.each(["localhost", "127.0.0.1"])("a push never connects to a private address, written as %s", async (host) => {
    const before = receiver.connections;
    await expect(send(`https://${host}:${port}/push`, "public")).rejects.toThrow("not on the public internet");
    expect(receiver.connections).toBe(before);
  });

  test("a channel may be on the private network", async () => {
    expect(await send(`http://localhost:${port}/near`, "private")).toMatchObject({ status: 201 });
    expect(String(receiver.at("/near")[0].body)).toBe("hello");
  });

  test.each([301, 302, 307, 308])("a %i redirect is not followed", async (status) => {
    receiver.answers.set("/moved", (response) =>
      response.writeHead(status, { location: `${receiver.url}/elsewhere` }).end(),
    );
    expect(await send(`${receiver.url}/moved`, "private")).toMatchObject({ status });
    expect(receiver.at("/elsewhere")).toEqual([]);
  });

  test("an answer that never ends is not waited for", async () => {
    receiver.answers.set("/endless", (response) => response.writeHead(200).write("x"));
    expect(await send(`${receiver.url}/endless`, "private")).toMatchObject({ status: 200 });
  });

  test("a failure names its cause and not the address", async () => {
    receiver.answers.set("/secret", (response) => response.destroy());
    await expect(send(`${receiver.url}/secret`, "private")).rejects.toThrow(/^The connection failed \(ECONNRESET\)\.$/);
  });
});

test("the VAPID subject is always a real HTTPS address", () => {
  expect(vapidSubject("https://sayso.example.com")).toBe("https://sayso.example.com");
  for (const url of [
    "http://localhost:8787",
    "https://nas.local",
    "https://sayso.localhost",
    "https://nas",
    "https://a.home.arpa",
  ]) {
    expect(vapidSubject(url)).toMatch(/^https:\/\/www\.rfc-editor\.org\//);
  }
});

describe("pacing", () => {
  test("an endless flood gives at most ten notifications in any hour", () => {
    const sent = [];
    for (let now = 0; now < 12 * 3_600_000; now += 1000) if (mayNotify(sent, now)) sent.push(now);
    const busiestHour = Math.max(
      ...sent.map((from) => sent.filter((time) => time >= from && time < from + 3_600_000).length),
    );
    expect(busiestHour).toBeLessThanOrEqual(10);
    expect(Math.max(...[...sent.slice(1), 12 * 3_600_000].map((time, at) => time - sent[at]))).toBe(3 * 3_600_000);
  });

  test("a clock that stepped back silences nothing", () => {
    expect(mayNotify([5_000_000, 5_010_000], 1000)).toBe(true);
  });

  test("retries back off, heed Retry-After within bounds, and end", () => {
    expect([1, 2, 3].map((attempts) => nextAttempt(attempts, undefined, 0))).toEqual([5000, 30_000, 120_000]);
    expect(
      ["90", "Thu, 01 Jan 1970 00:01:00 GMT", "soon", "999999999"].map((asked) => nextAttempt(1, asked, 0)),
    ).toEqual([90_000, 60_000, 5000, 10_800_000]);
    expect(nextAttempt(14, undefined, 0)).toBeNull();
  });
});
