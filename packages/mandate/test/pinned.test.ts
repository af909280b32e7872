import { describe, expect, test } from "vitest";
import * as evaluator from "../src/index.ts";
import { pinsOf, readPin } from "./pinned/pins.ts";
import { hasRecordedCalls } from "./support/recorded-calls.ts";

// If one of these fails, change the code and not the pins: new meaning belongs in a new language.
describe.each(evaluator.LANGUAGES)("law 8, a verdict never changes: language %i", { timeout: 300_000 }, (language) => {
  const pins = pinsOf(evaluator, language);

  test("the project's own calls", () => {
    const calls = readPin(language, "calls.jsonl");
    const pinned = readPin(language, "verdicts.txt");
    const changed = pins.verdicts().flatMap((now, at) => (now === pinned[at] ? [] : [[pinned[at], now, calls[at]]]));
    expect(pinned.length).toBe(calls.length);
    expect(changed).toEqual([]);
  });

  test("calls at the bounds", () => expect(pins.large()).toEqual(readPin(language, "large.txt")));

  test.runIf(hasRecordedCalls)("the recorded calls", () => {
    expect(pins.recorded()).toEqual(readPin(language, "recorded.txt"));
  });
});
