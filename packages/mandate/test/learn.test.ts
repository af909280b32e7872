import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isGrave } from "../src/effects/index.ts";
import { explainRule } from "../src/explain/index.ts";
import { compileMandate, evaluate, tidyMandate } from "../src/index.ts";
import { Learner, withLessons } from "../src/learn/index.ts";
import { TEMPLATES } from "../src/templates/index.ts";

const now = Date.parse("2027-01-01T00:00:00Z");
const DAY = 86_400_000;
const git = { branch: "fix", defaultBranch: "main", tags: { fix: false, other: false } };
const context = { cwd: "/home/me/code/app", project: "/home/me/code/app", home: "/home/me", git };
const builtin = (tool, values, more) => ({
  server: "builtin",
  tool,
  arguments: values,
  context: { ...context, ...more },
});
const bash = (command) => builtin("Bash", { command });
const contained = (command) => builtin("Bash", { command }, { sandbox: true });
const mcp = (tool, values) => ({ server: "s", tool, arguments: values });
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const twice = (...calls) => [...calls, ...calls];
const EMPTY = { language: 2, name: "M", rules: [] };
const CODING = TEMPLATES.find(({ id }) => id === "coding-agent").build({});

function learn(base, calls, { outcome = "ran", refused = [], days = 1 } = {}) {
  const learner = new Learner(base, { now });
  for (const [at, call] of calls.entries()) learner.add(call, { outcome, time: now - (at % days) * DAY });
  const found = learner.lessons(2);
  for (const call of refused) found.keepOut(call);
  const lessons = found.list();
  const mandate = tidyMandate(withLessons(learner.base, lessons));
  const compiled = compileMandate(mandate);
  const allows = (call) => evaluate(compiled, call, { now }).decision === "allow";
  return { lessons, mandate, allows, rules: lessons.flatMap(({ rules }) => rules), obstacles: learner.obstacles() };
}

describe("what calls to a tool share", () => {
  const mail = (to, at = 0) => mcp("send_email", { to, subject: `About ${at}`, body: "Hello", ticket_id: `t${at}` });

  it("a domain and a count a day, with identifiers left free", () => {
    const calls = times(20, (at) => mail(`person${at}@example.com`, at));
    const { rules, lessons, allows } = learn(EMPTY, [...calls, mail("a@other.test")], { outcome: "approved", days: 5 });
    expect(rules.map((rule) => explainRule(rule, { now }).text)).toEqual([
      "Allow `send_email` on the server `s` when `to` is one email address at `example.com`. At most 8 calls in any 24 hours; past that it asks.",
    ]);
    expect(lessons[0]).toMatchObject({ calls: 20, approvals: 20 });
    expect(allows(mail("new@example.com", 99))).toBe(true);
    const strangers = [
      "a@other.test",
      "a@example.com.evil.test",
      "a@evil.test,b@example.com",
      "a%evil.test@example.com",
    ];
    expect([...strangers, ["a@example.com", "b@evil.test"]].map((to) => mail(to)).filter(allows)).toEqual([]);
  });

  it("only the count, where the recipients share nothing", () => {
    const { rules } = learn(
      EMPTY,
      times(12, (at) => mail(`a@host${at}.test`)),
      { outcome: "approved", days: 3 },
    );
    expect(rules).toMatchObject([{ limit: { per: "24h", calls: 8 } }]);
    expect(rules[0].when).toBeUndefined();
  });

  it("the few values that keep coming back, and a range", () => {
    const refund = (amount, currency) => mcp("refund", { amount, currency, order_id: `o${amount}` });
    const { rules } = learn(
      EMPTY,
      times(10, (at) => refund(10 + at, at % 2 ? "eur" : "gbp")),
    );
    expect(rules.map(({ when }) => when)).toEqual([
      [
        { arg: "currency", equals: "gbp" },
        { arg: "amount", min: 0, max: 18 },
      ],
      [
        { arg: "currency", equals: "eur" },
        { arg: "amount", min: 0, max: 19 },
      ],
    ]);
  });

  it("never pairs one call's method with another's host, nor frees what a tool is told to do", () => {
    const request = (method, host) => mcp("request", { method, url: `https://${host}.test/x` });
    expect(learn(EMPTY, twice(request("GET", "a"), request("POST", "b"))).allows(request("POST", "a"))).toBe(false);
    const queries = times(500, (at) => mcp("query", { sql: `select ${at}` }));
    expect(learn(EMPTY, queries).rules).toEqual([]);
  });

  it("joins a server's plain tools in one rule, and leaves out grave ones and those that destroy", () => {
    const names = ["create_comment", "update_issue", "merge_pull_request", "delete_repository", "run_workflow"];
    const calls = [...names.map((name) => mcp(name, { id: 1 })), mcp("pull_request", { action: "merge" })];
    expect(learn(EMPTY, twice(...calls)).rules).toMatchObject([{ server: "s", tool: names.slice(0, 2) }]);
  });

  it("keeps a few rules however many different calls it meets", () => {
    const calls = times(3000, (at) => mcp(`tool_${at % 300}`, { [`key_${at % 70}`]: `v${at}`, mode: `m${at % 600}` }));
    const routine = times(300, (at) => mcp("ping", { id: at }));
    const { lessons } = learn(
      EMPTY,
      calls.flatMap((call, at) => (at % 10 ? [call] : [call, routine[at / 10]])),
    );
    expect(lessons.length).toBeLessThanOrEqual(12);
    expect(lessons[0]).toMatchObject({ calls: 300, rules: [{ tool: "ping" }] });
  });
});

describe("a coding agent's routine", () => {
  it("becomes one rule for the project's own commands, which opens none of their relatives", () => {
    const routine = ["node scripts/db.js status", "python manage.py stats", "./bin/tool report a.txt", "uuidgen"];
    const varied = ["./bin/tool report b.txt", "./bin/tool report --json"];
    const { rules, allows, lessons } = learn(CODING, [...twice(...routine), ...varied, "./once"].map(bash));
    expect(rules).toHaveLength(1);
    expect(lessons[0]).toMatchObject({ calls: 10, example: "./bin/tool report a.txt" });
    const like = [...routine, "node scripts/db.js status --json | tail -3", "./bin/tool report z"];
    expect(like.filter((line) => !allows(bash(line)))).toEqual([]);
    const relatives = [
      "node scripts/db.js drop --all",
      "python manage.py flush",
      "./bin/tool erase",
      "./once",
      "node -e 1",
    ];
    expect(relatives.filter((line) => allows(bash(line)))).toEqual([]);
  });

  it("learns what a cloud's program was asked to show, and nothing else that it could show", () => {
    const seen = ["aws s3 ls s3://a/", ...["a", "b", "c"].map((space) => `kubectl get -n ${space} pods`)].map(bash);
    const { allows } = learn(EMPTY, twice(...seen));
    expect(seen.every(allows)).toBe(true);
    expect(["aws s3 ls s3://b/", "kubectl get -n a configmaps"].map(bash).some(allows)).toBe(false);
  });

  it("covers other branches, and no push to the default one", () => {
    const { allows } = learn(EMPTY, twice(bash("git push origin fix"), bash("git push origin main")));
    expect(["git push origin other", "git push origin main", "git push -f"].map(bash).map(allows)).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("opens a neighbouring project for reading, and never a home or what is private in it", () => {
    const read = (path) => builtin("Read", { file_path: path });
    const closed = [
      "/home/me/notes.txt",
      "/home/me/.config/x/a",
      "/home/me/Library/Mail/a",
      "/etc/ssl/a",
      "/home/you/a",
    ];
    const { allows, rules } = learn(CODING, twice(read("/home/me/code/lib/src/a.ts"), ...closed.map(read)));
    expect(rules[0].when).toEqual([{ arg: "$paths", within: ["~/code/lib"] }]);
    const tried = [read("/home/me/code/lib/b.ts"), bash("grep -r x ../lib"), bash("rm ../lib/a"), ...closed.map(read)];
    expect(tried.filter(allows)).toEqual(tried.slice(0, 2));
  });

  it("opens its other checkouts for reading, once it has looked outside the one that it is in", () => {
    const read = (path, project = context.project) => builtin("Read", { file_path: path }, { project, cwd: project });
    const work = twice(read("a.ts"), read("a.ts", "/home/me/trees/copy"));
    expect(learn(CODING, work).rules).toEqual([]);
    const { allows } = learn(CODING, [...work, contained("cat /home/me/code/lib/a.ts")]);
    expect([read("/home/me/trees/copy/b.ts"), read("/home/me/trees/other/b.ts")].map(allows)).toEqual([true, false]);
  });

  it("for the sandbox, lists hosts and lets out only commands that look", () => {
    const lines = [
      "curl https://api.a.test/x",
      "curl https://api.github.com/x",
      "docker ps",
      "docker run -v /:/h a",
      "./x",
    ];
    const { mandate, rules, allows } = learn(CODING, twice(...lines.map(contained)));
    expect(mandate.sandbox.hosts).toEqual(["$registries", "api.a.test"]);
    expect(rules).toMatchObject([{ outside: true, when: [{ shell: ["docker ps"] }, {}, { does: ["container"] }] }]);
    expect(allows(contained("docker run -v /:/h a"))).toBe(false);
  });

  it("replaces a rule that allows everything", () => {
    const watching = TEMPLATES.find(({ id }) => id === "observe-only").build({});
    const calls = twice(bash("ls src"), bash("npm test"), builtin("Edit", { file_path: "src/a.ts" }));
    const { allows } = learn(watching, calls);
    expect([...calls, bash("cat README.md")].every(allows)).toBe(true);
    expect(allows(bash("npm publish"))).toBe(false);
  });

  it("stays in language 1 for a mandate in language 1", () => {
    const calls = twice(bash("npm test -- a"), bash("git diff main"), builtin("Read", { file_path: "src/a.ts" }));
    const { mandate, allows } = learn({ name: "M", rules: [] }, calls);
    expect(mandate.language).toBeUndefined();
    expect([...calls, bash("npm test -- b")].every(allows)).toBe(true);
    expect(allows(bash("git diff --output=a"))).toBe(false);
  });

  it("leaves no subcommand open that runs what it is given, and ties a remote shell to its machine", () => {
    const lines = ["1", "2", "3"].map((code) => `./tool exec --code=${code}`);
    expect(learn(CODING, lines.map(bash)).rules).toEqual([]);
    const { allows } = learn(CODING, twice(bash("wrap test bun run lint")));
    expect(["wrap test bun run lint -q", "wrap test git push -f"].map(bash).map(allows)).toEqual([true, false]);
    const listing = (command) => mcp("run_command", { command });
    expect(learn(EMPTY, twice(listing("ls"))).allows(listing("ls /root"))).toBe(false);
    const remote = (host) => mcp("run_command", { command: "uuidgen", host });
    expect([remote("a"), remote("b")].map(learn(EMPTY, twice(remote("a"))).allows)).toEqual([true, false]);
  });

  it("keeps what may be a secret out of rules and examples", () => {
    const lines = [
      "./api status --token hush1",
      "./api sync --password=hush2",
      "./api send ghp_hush3aaaaaaaaaaaaaaaaaaaaa",
    ];
    const { lessons } = learn(CODING, twice(...lines.map(bash), mcp("login", { user: "a", api_key: "hush4" })));
    expect(lessons).toHaveLength(2);
    expect(JSON.stringify(lessons)).not.toContain("hush");
  });

  it("drops only the habit that would allow a refused call", () => {
    const { rules } = learn(CODING, twice(bash("./a status"), bash("./b status")), {
      refused: [bash("./a status -x")],
    });
    expect(rules[0].when[0].shell).toEqual(["./b status *"]);
  });

  it("says why the rest was not learned", () => {
    const { obstacles, rules } = learn(
      CODING,
      twice(bash("python3 -c 1"), bash("npm publish"), bash("git reset --hard")),
    );
    expect(rules).toEqual([]);
    expect(obstacles.map(({ reason, ruleIds }) => ruleIds[0] ?? /any code|grave/.exec(reason)[0])).toEqual([
      "any code",
      "grave",
      "discard",
    ]);
  });

  it("never allows a grave call or inline code, whatever it is taught", () => {
    const taught =
      `git push origin fix, git push, git push origin main, git fetch, gh pr view 1, gh pr merge 1, npm test,
      npm run seed, npm run deploy, npm publish, make test, make seed, make deploy, mise run seed, docker compose ps,
      gh api repos/a/b, gh issue create, gh release list, gh workflow list, gh secret list, ssh a ls, sudo ls, bash -c ls,
      npx seed, rtk git status, timeout 5 ./seed, kubectl get pods, cargo test, ./scripts/release.sh, env ls`.split(
        /,\s+/,
      );
    const grave =
      `git push origin main, git push origin +fix, git push --tags, git push origin :fix, gh pr merge 2 --auto,
      npm publish, npm run deploy, make test deploy, make seed deploy, mise run seed ::: release, docker compose push,
      gh api repos/a/b/merges -f base=main, gh release create v1, gh workflow run a, gh secret set A, ssh a ls, sudo ls,
      rtk git push -f, timeout 5 npm publish, cargo publish, ./scripts/release.sh, env npm publish`.split(/,\s+/);
    expect(grave.filter((line) => !isGrave(bash(line)))).toEqual([]);
    const bases = fc.constantFrom(EMPTY, CODING, { name: "M", rules: [] });
    const property = fc.property(bases, fc.subarray(taught), (base, lines) => {
      const calls = lines.flatMap((line) => ["", "", " a", " -b", " c.txt"].map((ending) => bash(line + ending)));
      const { allows } = learn(base, calls);
      expect([...grave, "python3 -c 1", "node -e 1", "npx evil"].filter((line) => allows(bash(line)))).toEqual([]);
    });
    fc.assert(property, {
      numRuns: 25,
      examples: [EMPTY, CODING, { name: "M", rules: [] }].map((base) => [base, taught]),
    });
  });
});
