import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { diffMandates, mergeMandates, separateLimits } from "../src/diff/index.ts";
import { phraseText } from "../src/explain/index.ts";
import { compileMandate, evaluate, Ledger } from "../src/index.ts";

const now = Date.parse("2027-01-01T00:00:00Z");
const of = (rules, settings = {}) => ({
  name: "M",
  rules: rules.map((rule) => ({ id: "r", effect: "allow", tool: "t", ...rule })),
  ...settings,
});
const directions = (before, after) =>
  diffMandates(before, after, { now }).map(({ id, direction }) => `${id} ${direction}`);
const amount = (max) => ({ when: [{ arg: "n", min: 0, max }] });
const command = (test) => ({ when: [{ arg: "$command", ...test }] });
const folders = (...within) => ({ when: [{ arg: "p", within }] });

describe("what changes between two mandates", () => {
  it.each([
    ["a new allow rule", [], [{}]],
    ["a higher amount", [amount(5)], [amount(6)]],
    ["another folder", [folders("/a")], [folders("/a", "/b")]],
    ["a condition removed", [amount(5)], [{}]],
    ["a server removed", [{ server: "s" }], [{}]],
    ["a later end", [{ expiresAt: "2028-01-01T00:00:00Z" }], [{}]],
    ["a limit removed", [{ limit: { per: "1h", calls: 1 } }], [{}]],
    ["a shorter window", [{ limit: { per: "1d", calls: 9 } }], [{ limit: { per: "1h", calls: 9 } }]],
    ["a deny rule removed", [{ effect: "deny" }], []],
    [
      "a deny rule with fewer folders",
      [{ effect: "deny", ...folders("/a", "/b") }],
      [{ effect: "deny", ...folders("/a") }],
    ],
    ["deny to ask", [{ effect: "deny" }], [{ effect: "hold" }]],
    ["a smaller quorum", [{ effect: "hold", approvals: 2 }], [{ effect: "hold" }]],
    [
      "a bound that takes in its own number",
      [{ when: [{ arg: "n", lessThan: 5 }] }],
      [{ when: [{ arg: "n", max: 5 }] }],
    ],
    ["a lower strict bound", [{ when: [{ arg: "n", min: 6 }] }], [{ when: [{ arg: "n", moreThan: 5 }] }]],
    ["another action", [{ tool: undefined, action: "read" }], [{ tool: undefined, action: ["read", "write"] }]],
    ["a rule that counts without the sandbox too", [{ contained: true }], [{}]],
    ["a rule that leaves the sandbox", [{}], [{ outside: true }]],
    ["a deny rule for the sandbox alone", [{ effect: "deny" }], [{ effect: "deny", contained: true }]],
    ["another deed", [command({ does: ["read"] })], [command({ does: ["read", "run"] })]],
    ["a deed no longer left out", [command({ doesNot: ["ssh", "sudo"] })], [command({ doesNot: ["ssh"] })]],
    [
      "an exception to a deny rule",
      [{ effect: "deny", ...folders("/a") }],
      [{ effect: "deny", when: [{ arg: "p", within: ["/a"], except: ["/a/b"] }] }],
    ],
  ])("%s widens, and the reverse narrows", (_name, before, after) => {
    expect(directions(of(before), of(after))).toEqual(["r widens"]);
    expect(directions(of(after), of(before))).toEqual(["r narrows"]);
  });

  it.each([
    ["default", { default: "deny" }, {}],
    ["expiresAt", { expiresAt: "2028-01-01T00:00:00Z" }, {}],
    ["safeVariables", {}, { safeVariables: ["PATH"] }],
    ["requests", {}, { requests: { coolFor: "0s" } }],
    ["sandbox", {}, { sandbox: { write: ["$project", "$scratch", "/srv"] } }],
    ["sandbox", { sandbox: { write: ["$project"] } }, {}],
    ["sandbox", { sandbox: { hide: ["~/.ssh"] } }, {}],
    ["sandbox", { sandbox: { hide: ["~/.ssh"] } }, { sandbox: { hide: ["~/.ssh"], show: ["~/.ssh/config"] } }],
    ["sandbox", {}, { sandbox: { hosts: ["a.test"] } }],
    ["sandbox", {}, { sandbox: { ports: [5432] } }],
    ["sandbox", {}, { sandbox: { variables: ["TOKEN"] } }],
  ])("marks a looser %s", (setting, before, after) => {
    expect(directions(of([], before), of([], after))).toEqual([`${setting} widens`]);
    expect(directions(of([], after), of([], before))).toEqual([`${setting} narrows`]);
  });

  it("marks a change of language as widening, whichever way it goes", () => {
    const [first, second] = [of([{}]), of([{}], { language: 2 })];
    expect([...directions(first, second), ...directions(second, first)]).toEqual([
      "language widens",
      "language widens",
    ]);
  });

  it("sees the widening that looks like narrowing", () => {
    const open = { id: "open" };
    expect(directions(of([open, { limit: { per: "1h", calls: 1 } }]), of([open]))).toEqual(["r widens"]);
    expect(directions(of([], { default: "deny" }), of([{ effect: "hold" }], { default: "deny" }))).toEqual([
      "r widens",
    ]);
  });

  it("ignores order and spelled-out defaults, and lists what widens first", () => {
    expect(directions(of([{ id: "a" }, { id: "b" }]), of([{ id: "b" }, { id: "a" }], { default: "hold" }))).toEqual([]);
    const before = of([{ id: "note" }, { id: "ended", expiresAt: "2020-01-01T00:00:00Z" }]);
    const after = of([{ id: "note", description: "Why" }, { id: "stop", effect: "deny" }, { id: "go" }]);
    expect(directions(before, after)).toEqual(["go widens", "stop narrows", "note neutral", "ended neutral"]);
  });

  it("never lets more through without marking a change as widening", () => {
    const optional = (...values) => fc.constantFrom(undefined, ...values);
    const tests = [
      amount(5),
      amount(9),
      folders("/a"),
      folders("/a", "/b"),
      ...[["x"], ["x", "y"], ["x", 3]].map((oneOf) => ({ when: [{ arg: "k", oneOf }] })),
    ];
    const parts = {
      effect: fc.constantFrom("allow", "allow", "hold", "deny"),
      tool: fc.constantFrom("t", "*", ["t", "u"]),
      when: fc.subarray(
        tests.flatMap(({ when }) => when),
        { maxLength: 1 },
      ),
      limit: optional({ per: "1h", calls: 1 }, { per: "1h", calls: 3 }, { per: "1h", sum: { arg: "n", max: 9 } }),
      approvals: optional(2, 3),
    };
    const mandateOf = (rules, fallback) => ({
      name: "M",
      default: fallback,
      rules: rules.flatMap((rule, at) => {
        if (!rule) return [];
        const { effect, limit, approvals } = rule;
        return {
          ...rule,
          id: `r${at}`,
          limit: effect === "allow" ? limit : undefined,
          approvals: effect === "hold" ? approvals : undefined,
        };
      }),
    });
    const calls = ["t", "u"].flatMap((tool) =>
      [
        { n: 3, p: "/a/f", k: "x" },
        { n: 7, p: "/b/f", k: "y" },
        { n: "3", p: "f", k: 4 },
        { n: 7, p: "/a/f", k: 3 },
        { k: "z" },
      ].map((values) => ({ server: "s", tool, arguments: values })),
    );
    const ledger = new Ledger();
    for (const id of ["r0", "r1", "r2"]) ledger.record(id, now - 1, "4");
    const strictness = (mandate, call) => {
      const { decision, approvals } = evaluate(compileMandate(mandate), call, { now, ledger });
      return { allow: 0, hold: approvals, deny: 1000 }[decision];
    };
    const rules = fc.array(fc.option(fc.record(parts), { freq: 4 }), { minLength: 3, maxLength: 3 });
    const edit = fc.option(fc.oneof(...Object.entries(parts).map(([name, part]) => fc.record({ [name]: part }))), {
      freq: 4,
    });
    fc.assert(
      fc.property(
        rules,
        edit,
        fc.record(parts),
        fc.constantFrom("hold", "deny"),
        ([first, ...rest], change, fresh, fallback) => {
          const before = mandateOf([first, ...rest], fallback);
          const after = mandateOf([change && { ...(first ?? fresh), ...change }, ...rest], fallback);
          if (directions(before, after).some((line) => line.endsWith("widens"))) return;
          for (const call of calls) expect(strictness(after, call)).toBeGreaterThanOrEqual(strictness(before, call));
        },
      ),
      { numRuns: 1000 },
    );
  });
});

describe("joining two admins' edits", () => {
  const base = of([{ id: "a" }, { id: "b", tool: "b" }, { id: "c" }]);

  it("keeps what each added, changed and removed", () => {
    const mine = of([{ id: "a", tool: "mine" }, { id: "b", tool: "b" }, { id: "c" }, { id: "m", tool: "m" }], {
      name: "Renamed",
    });
    const theirs = of([{ id: "a" }, { id: "c", effect: "deny" }, { id: "t" }], { default: "deny" });
    expect(mergeMandates(base, mine, theirs)).toEqual({
      mandate: of([{ id: "a", tool: "mine" }, { id: "c", effect: "deny" }, { id: "m", tool: "m" }, { id: "t" }], {
        name: "Renamed",
        default: "deny",
      }),
      clashes: [],
    });
  });

  const merged = (before, mine, theirs) => {
    const { mandate, clashes } = mergeMandates(of(before), of(mine), of(theirs));
    expect(clashes).toEqual([]);
    return mandate;
  };

  it("keeps two new rules of one name, the signed one under that name, and one of two that say the same", () => {
    const deny = (id, command) => ({ id, effect: "deny", when: [{ arg: "command", shell: [command] }] });
    expect(merged([], [deny("no", "rm"), deny("mine", "dd")], [deny("no", "curl"), deny("theirs", "dd")])).toEqual(
      of([deny("no-2", "rm"), deny("no", "curl"), deny("theirs", "dd")]),
    );
  });

  const limit = (calls, per) => ({ limit: { calls, per } });
  it.each([
    ["a description and a maximum", amount(50), { description: "D" }, amount(20), { description: "D", ...amount(20) }],
    ["a name and a maximum", amount(50), { id: "new" }, amount(20), { id: "new", ...amount(20) }],
    ["two parts of a limit", limit(5, "1h"), limit(2, "1h"), limit(5, "1d"), limit(2, "1d")],
    ["items of a list", folders("/a", "/b"), folders("/a"), folders("/a", "/b", "/c"), folders("/a", "/c")],
    ["tools added to one", {}, { tool: ["t", "u"] }, { tool: ["t", "v"] }, { tool: ["t", "u", "v"] }],
    ["two new conditions", {}, amount(5), folders("/a"), { when: [...amount(5).when, ...folders("/a").when] }],
    ["an effect and a description", {}, { effect: "deny" }, { description: "D" }, { effect: "deny", description: "D" }],
  ])("joins %s", (_name, rule, mine, theirs, both) => {
    expect(merged([rule], [{ ...rule, ...mine }], [{ ...rule, ...theirs }])).toEqual(of([both]));
  });

  it("joins the sandbox list by list", () => {
    const sandboxed = (sandbox) => of([], { language: 2, sandbox });
    const [mine, theirs] = [
      { hosts: ["a.test"], write: ["$project"] },
      { hosts: ["b.test"], write: ["$project", "$scratch", "/srv"] },
    ];
    expect(mergeMandates(of([], { language: 2 }), sandboxed(mine), sandboxed(theirs))).toEqual({
      mandate: sandboxed({ hosts: ["a.test", "b.test"], write: ["$project", "/srv"] }),
      clashes: [],
    });
  });

  it("joins settings by their parts", () => {
    const mine = of([], { requests: { openFor: "2h" }, safeVariables: ["CI"] });
    const theirs = of([], { requests: { coolFor: "1m" }, safeVariables: ["TZ"] });
    expect(mergeMandates(of([]), mine, theirs)).toEqual({
      mandate: of([], { requests: { openFor: "2h", coolFor: "1m" }, safeVariables: ["CI", "TZ"] }),
      clashes: [],
    });
  });

  it.each([
    ["two maxima", amount(50), [amount(30)], [amount(20)]],
    ["a rename and a removal", {}, [{ id: "new" }], []],
    ["a rename with an edit, and a removal", amount(50), [{ id: "new", ...amount(9) }], []],
    ["a removal and an edit", amount(50), [], [amount(20)]],
    ["one folder replaced twice", folders("/a"), [folders("/b")], [folders("/c")]],
    ["two servers where there was any", {}, [{ server: ["a", "b"] }], [{ server: "c" }]],
    ["bounds that cross", amount(50), [{ when: [{ arg: "n", min: 30, max: 50 }] }], [amount(20)]],
    ["leaving the sandbox and more tools", {}, [{ outside: true }], [{ tool: ["t", "u"] }]],
    ["a new effect and more tools", { effect: "deny" }, [{}], [{ effect: "deny", tool: ["t", "u"] }]],
  ])("leaves %s to a choice", (_name, rule, mine, theirs) => {
    const choosing = (side) => mergeMandates(of([rule]), of(mine), of(theirs), side && (() => side));
    expect(choosing().clashes).toMatchObject([{ kind: "rule", name: "r" }]);
    expect([choosing("mine").mandate, choosing().mandate]).toEqual([of(mine), of(theirs)]);
  });

  it("keeps the rest of both edits, whichever way a clash goes", () => {
    const { clashes } = mergeMandates(of([amount(50)]), of([{ ...amount(30), description: "D" }]), of([amount(20)]));
    expect(clashes[0].theirs).toMatchObject({ description: "D", ...amount(20) });
  });
});

describe("limits that are counted apart", () => {
  const limit = { per: "1d", calls: 2 };
  const found = (before, after) =>
    separateLimits(of(before), of(after), now).map(({ kind, rule, other }) => `${rule.id} ${kind} ${other.id}`);

  it("a rename changes nothing, unless it resets a count", () => {
    expect(directions(of([{}]), of([{ id: "new" }]))).toEqual(["new neutral"]);
    expect(directions(of([{ limit }]), of([{ id: "new", limit }]))).toEqual(["new widens"]);
    expect(found([{ limit }], [{ id: "new", limit }])).toEqual(["new reset r"]);
  });

  it("a second limit on a tool is extra, and a changed one keeps its count", () => {
    expect(found([{ limit }], [{ limit }, { id: "more", limit }, { id: "u", tool: "u", limit }])).toEqual([
      "more extra r",
    ]);
    expect(found([{ limit }], [{ limit: { ...limit, calls: 9 } }])).toEqual([]);
  });
});

it("a changed sandbox is told by what differs", () => {
  const sandbox = { hide: ["~/.ssh"], hosts: ["a.test"] };
  const [{ before, after }] = diffMandates(
    of([], { sandbox: { ...sandbox, variables: ["TOKEN"] } }),
    of([], { sandbox }),
    { now },
  );
  expect(phraseText(before)).toMatch(/^In the sandbox, commands get the secrets in \W?TOKEN\W?\.$/);
  expect(phraseText(after)).toBe("In the sandbox, commands get no secret variables.");
});
