import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@sayso/testkit";
import { expect, test } from "vitest";
import { readSettings, settingsFile } from "../src/index.ts";

const keyOf = (agent, service) => `sayso1.agt_${agent.repeat(24)}.${service.repeat(64)}.${"s".repeat(43)}`;
const KEY = keyOf("a", "f");
const SAVED = JSON.stringify({ v: 1, url: "https://sayso.example", key: KEY }, null, 2);

function environment(saved, variables = {}) {
  const env = { HOME: scratchFolder(), ...variables };
  mkdirSync(dirname(settingsFile(env)), { recursive: true });
  if (saved !== undefined) writeFileSync(settingsFile(env), saved);
  return env;
}

const failure = (code, text) => expect.objectContaining({ code, message: expect.stringContaining(text) });

test("variables as people paste them", () => {
  const env = environment("{", {
    SAYSO_KEY: ` ${KEY}\r\n`,
    SAYSO_URL: "HTTPS://Sayso.Example:443/ ",
    SAYSO_HOLD_MAX_S: " 2.5",
  });
  const stateFolder = join(env.HOME, ".local/state/sayso");
  expect(readSettings(env)).toEqual({ url: "https://sayso.example", key: KEY, holdSeconds: 2.5, stateFolder });
});

test("the saved file, also with a BOM, CRLF, comments and a trailing comma, and with variables left empty", () => {
  for (const text of [
    SAVED,
    `// Mine\n${SAVED.replace("\n}", ",\n}")}`,
    `\ufeff${SAVED.replaceAll("\n", "\r\n")}\r\n`,
  ]) {
    expect(readSettings(environment(text, { SAYSO_KEY: "", SAYSO_URL: "" }))).toMatchObject({
      url: "https://sayso.example",
      key: KEY,
    });
  }
});

test("the saved key goes only to the saved address", () => {
  expect(readSettings(environment(SAVED, { SAYSO_URL: "https://sayso.example/" })).key).toBe(KEY);
  expect(() => readSettings(environment(SAVED, { SAYSO_URL: "https://other.example" }))).toThrow(
    failure("key_missing", "other.example"),
  );
});

test("a key takes the saved address only if it is of that service", () => {
  expect(readSettings(environment(SAVED, { SAYSO_KEY: keyOf("b", "f") })).url).toBe("https://sayso.example");
  expect(readSettings(environment(SAVED, { SAYSO_KEY: keyOf("b", "e") })).url).toBe("http://localhost:8787");
});

test.each([
  [undefined, {}, "key_missing", "SAYSO_KEY"],
  [undefined, { SAYSO_KEY: KEY.slice(0, -1) }, "invalid_key", "whole"],
  [SAVED, { SAYSO_URL: "sayso.example:8787" }, "invalid_configuration", "SAYSO_URL"],
  [SAVED, { SAYSO_HOLD_MAX_S: "50s" }, "invalid_configuration", "SAYSO_HOLD_MAX_S"],
  [SAVED, { SAYSO_HOLD_MAX_S: "-1" }, "invalid_configuration", "SAYSO_HOLD_MAX_S"],
  ["", {}, "invalid_configuration", "config.json"],
  ['{"v":1}', {}, "invalid_configuration", '"url"'],
  ['{"v":2}', {}, "invalid_configuration", "Upgrade"],
])("names the cause %#", (saved, variables, code, text) => {
  expect(() => readSettings(environment(saved, variables))).toThrow(failure(code, text));
});

test("a relative XDG folder is ignored, since it would lie wherever the agent's shell has gone", () => {
  const env = { ...environment(SAVED), XDG_CONFIG_HOME: "config", XDG_STATE_HOME: "~/state" };
  expect(readSettings(env)).toMatchObject({ key: KEY, stateFolder: join(env.HOME, ".local/state/sayso") });
});
