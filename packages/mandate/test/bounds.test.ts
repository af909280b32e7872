import { LIMITS } from "@sayso/protocol";
import { expect, test } from "vitest";
import { allow, bash, builtin, decisionOf, deny, mandateOf, mcp, shell, verdictOf } from "./support/judge.ts";
import { largeCalls } from "./support/large-calls.ts";

const costly = mandateOf([
  allow(),
  deny({ arg: "$paths", glob: ["**/a/**/a/**/a/**/b", "**/*a*a*a*a*a*a?b"] }),
  deny({ arg: "text", matches: "(a*)*(a|aa)*b" }),
  deny({ arg: "url", host: ["*.example.test"] }),
  deny(shell("rm -r", "cat *a*a*a*a*b")),
]);

// Nothing here is timed: quadratic work on calls of this size would not end. A longer shell line is not parsed at all.
test.each(Object.entries(largeCalls(120_000)))("a verdict is reached on a large call: %s", (_name, make) => {
  expect(verdictOf(costly, make()).reason).not.toContain("could not be judged");
});

test.each([
  ["commands", bash(`${"ls;".repeat(50_000)}rm -r x`)],
  ["text", bash(`ls ${"a".repeat(LIMITS.callBytes - 100)}; rm -r x`)],
  ["nesting", bash(`${"( ".repeat(300)}rm -r x${" )".repeat(300)}`)],
  ["wrappers", bash(`${"sudo ".repeat(100)}rm -r x`)],
  ["paths", mcp({ paths: Array.from({ length: 30_000 }, (_, at) => `/x/${at}`) })],
])("past the bound on %s, a call is never allowed", (_name, call) => {
  expect(decisionOf(costly, call)).not.toBe("allow");
});

test("large ordinary calls are still allowed", () => {
  const content = "const a = 1;\n".repeat(600_000);
  expect(decisionOf(costly, builtin("Write", { file_path: "/srv/app/x", content }))).toBe("allow");
  expect(decisionOf(costly, mcp({ path: "/srv/app/x", content }))).toBe("allow");
  expect(decisionOf(costly, bash(`cat > x <<'E'\n${content.slice(0, 650_000)}E`))).toBe("allow");
  expect(decisionOf(costly, bash(`cat > x <<E\n${content.slice(0, 650_000)}E\nls`))).toBe("allow");
  expect(decisionOf(costly, bash(`cat > x <<'E'\n${"a=$(ls)\n".repeat(20_000)}E`))).toBe("allow");
  expect(decisionOf(costly, bash(`git commit -m "$(cat <<'E'\n${content.slice(0, 130_000)}E\n)"`))).toBe("allow");
  expect(decisionOf(costly, mcp({ image: `/9j/${`${"A".repeat(63)}/`.repeat(60_000)}` }))).toBe("allow");
  expect(decisionOf(costly, mcp({ url: `https://other.test/?q=${"a".repeat(4e6)}` }))).toBe("allow");
});
