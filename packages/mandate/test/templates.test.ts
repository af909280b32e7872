import { canonicalJson } from "@sayso/protocol";
import { describe, expect, test } from "vitest";
import { compileMandate, evaluate, Ledger, parseMandateText } from "../src/index.ts";
import { TEMPLATES } from "../src/templates/index.ts";

const find = (id) => TEMPLATES.find((template) => template.id === id);
const examples = ({ fields }) => Object.fromEntries(fields.map(({ name, example }) => [name, example]));
const context = { cwd: "/srv/app", project: "/srv/app", home: "/srv/home" };

function judge(id) {
  const compiled = compileMandate(find(id).build(examples(find(id))));
  const ledger = new Ledger();
  return (server, tool, args) => {
    const call = { server, tool, arguments: args, ...(server === "builtin" && { context }) };
    const verdict = evaluate(compiled, call, { now: 0, ledger });
    for (const { ruleId, amount } of verdict.charges) ledger.record(ruleId, 0, amount);
    return verdict.decision;
  };
}

test.each(TEMPLATES)("$id is already in the clean form that gets signed", (template) => {
  const mandate = template.build(examples(template));
  expect(parseMandateText(canonicalJson(mandate))).toEqual(mandate);
});

describe("read-only", () => {
  const decide = judge("read-only");
  test.each([
    ["git log --oneline | head -5", "allow"],
    ["sed -n '1,20p' src/a.ts", "allow"],
    ["sed -i 's/a/b/' src/a.ts", "hold"],
    ["sed -n 'w out' src/a.ts", "hold"],
    ["awk '{ print > \"out\" }' a", "hold"],
    ["sort -o a a", "hold"],
    ["uniq a b", "hold"],
    ["ls > out", "hold"],
    ["find . -delete", "hold"],
    ["git branch -d x", "hold"],
    ["git diff --output=x", "hold"],
    ["npm test", "hold"],
    ["cat .env", "deny"],
  ])("%s: %s", (command, decision) => expect(decide("builtin", "Bash", { command })).toBe(decision));

  test("MCP tools read by name", () => {
    expect(decide("files", "read_text_file", { path: "/srv/data/a" })).toBe("allow");
    expect(decide("github", "get_issue", { repo: "a/b", number: 1 })).toBe("allow");
    expect(decide("files", "write_file", { path: "/srv/data/a" })).toBe("hold");
    expect(decide("files", "read_file", { path: "~/.config/sayso/config.json" })).toBe("deny");
  });
});

test("the files server keeps to its folder", () => {
  const decide = judge("files-server");
  const source = `// A module\n${'import a from "../../a.ts";\n'.repeat(400)}`;
  expect(decide("files", "write_file", { path: "/srv/data/a.ts", content: source })).toBe("allow");
  expect(decide("files", "read_multiple_files", { paths: ["/srv/data/a", "/srv/data/b"] })).toBe("allow");
  expect(decide("files", "read_multiple_files", { path: "/srv/data/a", paths: ["/etc/hosts"] })).toBe("hold");
  expect(decide("files", "move_file", { source: "/srv/data/a", destination: "/srv/a" })).toBe("hold");
  expect(decide("files", "write_file", { path: "/srv/data/.mcp.json", content: "" })).toBe("hold");
  expect(decide("files", "read_file", { path: "/srv/data/.env.production" })).toBe("deny");
  expect(decide("files", "read_file", { path: "/srv/data/.env.example" })).toBe("allow");
});

test("payments stop at each cap", () => {
  const decide = judge("payments");
  const pay = (amount) => decide("shop", "create_refund", { amount });
  expect([101, 100, 100, 100, 100, 99.99, 0.02, 0.01].map(pay).join()).toBe(
    "hold,allow,allow,allow,allow,allow,hold,allow",
  );
});

test("observe only allows even what cannot be parsed", () => {
  expect(judge("observe-only")("builtin", "Bash", { command: 'x > $y; echo "unclosed' })).toBe("allow");
});

test.each([
  ["files-server", { folder: "data" }, /Folder.*full path/],
  ["files-server", {}, /Folder.*required/],
  ["payments", { tool: "pay", arg: "amount", each: "1,000", daily: "5" }, /Most per call.*no comma/],
])("%s names the field that does not fit", (id, values, message) => {
  expect(() => find(id).build(values)).toThrow(message);
});
