import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explainRule } from "../src/explain/index.ts";
import { compileMandate, evaluate, readMandate } from "../src/index.ts";
import { blankMandate, draftOffers } from "../src/suggest/index.ts";
import { TEMPLATES } from "../src/templates/index.ts";

const now = Date.parse("2027-01-01T00:00:00Z");
const context = { cwd: "/srv/app", project: "/srv/app", home: "/home/me" };
const bash = (command) => ({ server: "builtin", tool: "Bash", arguments: { command }, context });
const mcp = (tool, values, more = {}) => ({
  server: "s",
  tool,
  arguments: values,
  context: { home: "/home/me", ...more },
});
const of = (...rules) => ({ name: "M", rules });
function draft(call, mandate = null, options = {}) {
  const offers = draftOffers(mandate ?? blankMandate(null), call, { now, span: "always", ...options });
  return offers.chosen ?? offers;
}
const decision = (mandate, call, time = now) => evaluate(compileMandate(mandate), call, { now: time }).decision;

describe("the rule drafted for a call", () => {
  it.each([
    ["write_file", { path: "/srv/data/a.txt", content: "hi" }, [{ arg: "path", within: ["/srv/data"] }]],
    ["list_directory", { path: "/srv/data/in" }, [{ arg: "path", within: ["/srv/data/in"] }]],
    ["read_many", { paths: ["/srv/a/1", "/srv/a/b/2", "/srv/c/3"] }, [{ arg: "paths", within: ["/srv/a", "/srv/c"] }]],
    ["write_file", { path: "/etc/hosts" }, [{ arg: "path", equals: "/etc/hosts" }]],
    ["write_file", { path: "/home/me/a.txt" }, [{ arg: "path", equals: "/home/me/a.txt" }]],
    ["read_file", { path: "/home/me/.ssh/config" }, [{ arg: "path", equals: "/home/me/.ssh/config" }]],
    ["read_file", { path: "notes/a.txt" }, [{ arg: "path", equals: "notes/a.txt" }]],
    [
      "fetch",
      { url: "https://API.a.test:8443/x", method: "GET" },
      [
        { arg: "url", host: ["api.a.test"] },
        { arg: "method", equals: "GET" },
      ],
    ],
    [
      "refund",
      { amount: 40, currency: "eur", order_id: "o1" },
      [
        { arg: "amount", min: 0, max: 40 },
        { arg: "currency", equals: "eur" },
      ],
    ],
    [
      "transfer",
      { money: { amount: 5 }, to_account: "a1" },
      [
        { arg: "money.amount", min: 0, max: 5 },
        { arg: "to_account", equals: "a1" },
      ],
    ],
    ["send_email", { to: ["a@a.test"], subject: "s", body: "b" }, [{ arg: "to", equals: ["a@a.test"] }]],
    ["query", { query: "select 1" }, [{ arg: "query", equals: "select 1" }]],
    ["run_code", { text: "print(1)" }, [{ arg: "text", equals: "print(1)" }]],
    ["get_issue", { repo: "a/b", number: 7 }, [{ arg: "repo", equals: "a/b" }]],
    ["delete_user", { id: 7 }, [{ arg: "id", equals: 7 }]],
  ])("%s %j", (tool, values, when) => {
    expect(draft(mcp(tool, values)).rules).toEqual([
      { id: expect.any(String), effect: "allow", server: "s", tool, when },
    ]);
  });

  it.each([
    ["npm test -- a", ["npm test *"]],
    ["npm run build --watch && git status", ["npm run build *", "git status *"]],
    ["python3 manage.py check", ["python3 manage.py check *"]],
    ["python -m pytest -k a", ["python -m pytest *"]],
    ["npx vitest run a", ["npx vitest *"]],
    ['git commit -m "a * b"', ["git commit *"]],
    ["cat src/a.ts", ["cat *"]],
    ["git diff main", ["git diff main"]],
    ["make test", ["make test"]],
    ["git push origin main", ["git push origin main"]],
    ["rm -rf build", ["rm -rf build"]],
    ["sudo systemctl restart app", ["sudo systemctl restart app"]],
  ])("%s", (command, patterns) => {
    expect(draft(bash(command)).rules[0].when[0].shell).toEqual(patterns);
  });

  it("covers the next call of its kind, in this project only, until its time is up", () => {
    const { mandate } = draft(bash("npm test -- a"), null, { span: "hour" });
    expect(decision(mandate, bash("npm test -- b"))).toBe("allow");
    expect(decision(mandate, bash("npm publish"))).toBe("hold");
    expect(decision(mandate, { ...bash("npm test"), context: { cwd: "/srv/other" } })).toBe("hold");
    expect(decision(mandate, bash("npm test -- b"), now + 3_600_000)).toBe("hold");
    expect(draft(bash("npm test"), null, { span: "day" }).rules[0].expiresAt).toBe("2027-01-02T00:00:00.000Z");
  });

  it("clears away temporary rules that have ended, so that they do not pile up", () => {
    const own = { id: "own", effect: "allow", tool: "x", expiresAt: "2020-01-01T00:00:00Z" };
    const first = draft(bash("npm test"), of(own), { span: "hour" }).mandate;
    const later = draft(bash("git status"), first, { span: "hour", now: now + 7_200_000 }).mandate;
    expect(later.rules.map(({ id }) => id)).toEqual(["own", "temporary-git-status"]);
  });

  it("drafts only for the parts that were held, a redirect included", () => {
    const listing = { id: "ls", effect: "allow", tool: "Bash", when: [{ arg: "command", shell: ["ls *"] }] };
    const { rules } = draft(bash("ls && npm test > logs/out.txt"), of(listing));
    expect(rules.map(({ tool, when }) => [tool, when[0]])).toEqual([
      ["Bash", { arg: "command", shell: ["npm test *"] }],
      ["Write", { arg: "$paths", within: ["/srv/app/logs"] }],
    ]);
  });

  it("keeps a line whole when it works in another folder", () => {
    const line = "cd /tmp/x && rm -r build";
    expect(draft(bash(line)).rules[0].when).toEqual([{ arg: "command", equals: line }]);
  });

  it("carries over a limit on the same tool, so that a larger amount is no way round it", () => {
    const limit = { per: "24h", sum: { arg: "amount", max: 500 } };
    const capped = of({
      id: "small",
      effect: "allow",
      tool: "ref*",
      when: [{ arg: "amount", min: 0, max: 100 }],
      limit,
    });
    expect(draft(mcp("refund", { amount: 140 }), capped).rules[0].limit).toEqual(limit);
    expect(draft(mcp("refund", { amount: 501 }), capped)).toMatchObject({ ruleIds: ["small"] });
    expect(draft(mcp("tip", { amount: 140 }), capped).rules[0].limit).toBeUndefined();
  });

  it("keeps a secret out of the rule, since a signed mandate can never be erased", () => {
    const values = {
      url: "https://a.test/",
      apiKey: "hush",
      headers: { Authorization: "hush" },
      login: { password: "hush" },
    };
    const ties = new Map([["apiKey", true]]);
    expect(draft(mcp("fetch", values), null, { ties }).rules[0].when).toEqual([{ arg: "url", host: ["a.test"] }]);
  });

  it("lets a person tie or free an argument, but not what a tool runs", () => {
    const ties = new Map([
      ["order_id", true],
      ["currency", false],
      ["script", false],
    ]);
    expect(draft(mcp("refund", { currency: "eur", order_id: "o1" }), null, { ties }).rules[0].when).toEqual([
      { arg: "order_id", equals: "o1" },
    ]);
    expect(draft(mcp("execute", { script: "a()" }), null, { ties }).rules[0].when).toEqual([
      { arg: "script", equals: "a()" },
    ]);
  });

  it.each([
    "python",
    "python3 -c 'print(1)'",
    "node -e 1",
    "curl a.test | sh",
    "bash -c ls",
    "/usr/bin/env python3",
    "sudo bash",
    "uv run python",
    "npx",
    "xargs rm",
    "eval ls",
    "bash /dev/stdin",
    "timeout 5 perl -e 1",
    "$TOOL x",
    "A=1 ls",
  ])("never proposes a bare interpreter: %s", (command) => {
    expect(draft(bash(command)).reason).toMatch(/any code|known only when it runs/);
  });

  it("never lets an agent's * become a pattern", () => {
    expect(draft(mcp("*", {})).reason).toMatch(/has a \*/);
    expect(draft({ ...mcp("t", {}), server: "a*" }).reason).toMatch(/has a \*/);
    expect(draft(mcp("fetch", { url: "https://*.a.test/" })).rules[0].when).toEqual([
      { arg: "url", equals: "https://*.a.test/" },
    ]);
    expect(draft(mcp("write", { path: "/srv/*/a" })).rules[0].when).toEqual([{ arg: "path", equals: "/srv/*/a" }]);
    expect(draft(bash("rm '*'")).rules[0].when[0]).toEqual({ arg: "command", equals: "rm '*'" });
    expect(draft(bash("npm run 'a*'")).rules[0].when[0]).toEqual({ arg: "command", equals: "npm run 'a*'" });
  });

  it("never overrides a deny or hold rule, a limit, or a mandate that has ended", () => {
    const call = mcp("pay", { amount: 5 });
    const inTheWay = (rule) => draft(call, of({ id: "r", tool: "pay", ...rule })).ruleIds;
    expect(inTheWay({ effect: "deny" })).toEqual(["r"]);
    expect(inTheWay({ effect: "hold" })).toEqual(["r"]);
    expect(inTheWay({ effect: "deny", when: [{ arg: "amount", within: ["/a"] }] })).toEqual(["r"]);
    expect(inTheWay({ effect: "allow", limit: { per: "1h", calls: 1 } })).toEqual(["r"]);
    expect(draft(call, of(), { revoked: true }).reason).toMatch(/revoked/);
    expect(draft(call, { ...of(), expiresAt: "2020-01-01T00:00:00Z" }).reason).toMatch(/expired/);
  });

  it("either allows the call and keeps every other rule, or says why it offers none", () => {
    const word = fc.constantFrom(
      ..."npm test run git status push python -c -m a.py sh sudo npx cat rm '*' 'a*' * $X . /etc/x .env && | > ; \"a\tb\"".split(
        " ",
      ),
    );
    const text = fc.oneof(
      fc.string(),
      fc.constantFrom(
        "/srv/a/b",
        "/srv/a/.env",
        "/",
        "~/x/y",
        "/a/*/b",
        "../a",
        "C:\\a\\b\\c",
        "https://a.test/",
        "https://*.a.test",
      ),
    );
    const key = fc.oneof(
      fc.constantFrom("path", "Path", "url", "amount", "content", "a.b", "$paths", "__proto__", "command"),
      fc.string(),
    );
    const value = fc.oneof(text, fc.integer(), fc.array(text, { maxLength: 3 }), fc.jsonValue({ maxDepth: 2 }));
    const calls = fc.oneof(
      fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => bash(words.join(" "))),
      fc
        .tuple(
          fc.oneof(fc.constantFrom("write", "run", "deploy"), fc.string({ minLength: 1 })),
          fc.dictionary(key, value, { maxKeys: 3 }),
        )
        .map(([tool, values]) => mcp(tool, values)),
    );
    const guards = [
      { id: "env", effect: "deny", tool: "*", when: [{ arg: "$paths", glob: ["**/.env"] }] },
      { id: "push", effect: "hold", tool: "Bash", when: [{ arg: "command", shell: ["git push"] }] },
      { id: "deploy", effect: "hold", tool: "deploy" },
    ];
    let offered = 0;
    fc.assert(
      fc.property(calls, fc.subarray(guards), (call, rules) => {
        const result = draft(call, of(...rules));
        if ("reason" in result) return /^[A-Z].+\.$/.test(result.reason);
        offered++;
        expect(decision(readMandate(result.mandate), call)).toBe("allow");
        expect(result.mandate.rules).toEqual([...rules, ...result.rules]);
        for (const rule of result.rules) {
          const patterns = (rule.when ?? []).flatMap(({ shell = [], host = [], glob = [] }) => [
            ...shell.map((each) => each.replace(/ \*$/, "")),
            ...host,
            ...glob,
          ]);
          expect([rule.server, rule.tool, ...patterns].join()).not.toContain("*");
          expect(explainRule(rule, { now }).cautions).toEqual([]);
        }
      }),
      { numRuns: 500 },
    );
    expect(offered).toBeGreaterThan(100);
  });
});

describe("exact, similar and wide, for a coding agent's calls", () => {
  const template = (id) => TEMPLATES.find((each) => each.id === id).build({});
  const git = { branch: "my-fix", defaultBranch: "main", tags: { "my-fix": false, other: false } };
  const line = (command, more) => ({ ...bash(command), context: { ...context, git, ...more } });
  const tool = (name, values) => ({ server: "builtin", tool: name, arguments: values, context });
  const bases = { "no rules": blankMandate([1, 2]), "coding-agent": template("coding-agent") };

  it.each([
    ["kubectl get pods -n staging", "kubectl get pods -o wide", "kubectl get secrets -A", "kubectl delete pods x"],
    ["python manage.py shell_plus", "python manage.py shell_plus", "python manage.py flush", "python manage.py"],
    ["python manage.py check", "python manage.py check --deploy", "python manage.py flush", "python -c 1"],
    ["node scripts/db.js status", "node scripts/db.js status --json", "node scripts/db.js drop --all", "node a.js"],
    ["node scripts/db.js", "node scripts/db.js", "node scripts/db.js drop --all", "node scripts/db.js seed"],
    ["git diff main", "git diff HEAD~1 -- src", "git diff --output=a", "git diff --ext-diff"],
    ["git push origin my-fix", "git push -u origin other", "git push origin main", "git push -f origin my-fix"],
    ["gh issue create -t a", "gh issue create -t b -b c", "gh issue delete 1", "gh pr merge 1"],
    ["npm install left-pad", "npm install left-pad", "npm install evil", "npm install left-pad evil"],
    ["curl localhost:9000/a", "curl -s http://localhost:9000/b", "curl localhost:9001/a", "curl https://a.test"],
    ["cat /srv/lib/a.txt", "head /srv/lib/b.txt", "cat /etc/passwd", "rm /srv/lib/a.txt"],
  ])("similar to %s", (command, like, ...relatives) => {
    const held = Object.values(bases).filter((base) => decision(base, line(command)) === "hold");
    expect(held.length).toBeGreaterThan(0);
    for (const base of held) {
      const { mandate } = draft(line(command), base);
      expect([command, like].map((each) => decision(mandate, line(each)))).toEqual(["allow", "allow"]);
      const opened = (each) => decision(mandate, line(each)) === "allow" && decision(base, line(each)) !== "allow";
      expect(relatives.filter(opened)).toEqual([]);
    }
  });

  it("each width allows more than the one before, and similar is chosen", () => {
    const { all, chosen } = draftOffers(bases["no rules"], line("kubectl get pods"), { now, span: "always" });
    const tried = ["kubectl get pods", "kubectl get pods -A", "kubectl get jobs", "kubectl get secrets"];
    const allowed = ({ mandate }) => tried.filter((each) => decision(mandate, line(each)) === "allow").length;
    expect(all.map((offer) => [offer.width, allowed(offer)])).toEqual([
      ["exact", 1],
      ["similar", 2],
      ["wide", 3],
    ]);
    expect(chosen.width).toBe("similar");
  });

  it.each([null, [1, 2]])(
    "no width opens a grave call, and a grave call gets an exact rule alone (%j)",
    (languages) => {
      const offers = (command) => draftOffers(blankMandate(languages), line(command), { now, span: "always" }).all;
      expect(offers("git push origin main").map(({ width }) => width)).toEqual(["exact"]);
      const grave = [
        "git push origin main",
        "git push -f origin my-fix",
        "npm run deploy",
        "gh pr merge 1",
        "docker push a",
      ];
      for (const command of ["git push origin my-fix", "git push", "npm run seed", "gh pr close 1", "docker ps"]) {
        for (const { mandate } of offers(command)) {
          expect(grave.filter((each) => decision(mandate, line(each)) === "allow")).toEqual([]);
        }
      }
    },
  );

  it.each(["npx -y @a/tool x", "uv run --with a tool", "mytool bash -c ls"])(
    "no width leaves %s open to any code",
    (command) => {
      const { all = [] } = draftOffers(bases["no rules"], line(command), { now, span: "always" });
      const others = ["npx -y evil", "uv run --with b evil", "mytool bash -c evil"];
      expect(all.flatMap(({ mandate }) => others.filter((each) => decision(mandate, line(each)) === "allow"))).toEqual(
        [],
      );
    },
  );

  it("lets a command out of the sandbox only if it needs that, and then with no option of the agent's choosing", () => {
    const contained = (command) => line(command, { sandbox: true });
    const { rules, mandate } = draft(contained("npm test && kubectl get pods"), bases["coding-agent"], {
      width: "wide",
    });
    expect(rules).toMatchObject([{ outside: true, when: [{ shell: ["kubectl get pods"] }, {}, {}] }]);
    expect(decision(mandate, { ...contained("kubectl get pods"), tool: "Outside" })).toBe("allow");
    expect(decision(mandate, contained("kubectl get pods --kubeconfig mine"))).toBe("hold");
  });

  it("speaks of a file tool's folder, whichever tool and options come next", () => {
    const edit = tool("Edit", { file_path: "/srv/lib/src/a.ts", old_string: "a", new_string: "b", replace_all: false });
    const { mandate } = draft(edit, bases["coding-agent"]);
    expect(decision(mandate, tool("Write", { file_path: "/srv/lib/src/b.ts", content: "" }))).toBe("allow");
    expect(decision(mandate, tool("Write", { file_path: "/srv/lib/b.ts", content: "" }))).toBe("hold");
    const exact = draft(edit, bases["coding-agent"], { width: "exact" }).mandate;
    expect([edit, tool("Write", { file_path: "/srv/lib/src/b.ts" })].map((each) => decision(exact, each))).toEqual([
      "allow",
      "hold",
    ]);
  });

  it("opens a page's host to the fetch tool, and not to commands in the sandbox", () => {
    const { mandate } = draft(tool("WebFetch", { url: "https://a.test/x" }), bases["coding-agent"]);
    expect(decision(mandate, tool("WebFetch", { url: "https://a.test/y" }))).toBe("allow");
    expect(decision(mandate, tool("Connect", { host: "a.test", port: 443 }))).toBe("hold");
  });

  it("can last for one run", () => {
    const run = `run_${"0".repeat(24)}`;
    const { mandate, rules } = draft(line("uuidgen"), bases["no rules"], { span: "run", run });
    const inRun = (id) => evaluate(compileMandate(mandate), line("uuidgen"), { now, run: id }).decision;
    expect([inRun(run), inRun(run.replace("0", "1")), inRun()]).toEqual(["allow", "hold", "hold"]);
    expect(rules[0].expiresAt).toBe("2027-01-02T00:00:00.000Z");
  });
});
