// biome-ignore-all lint/suspicious/noTemplateCurlyInString: shell syntax
import { describe, expect, test } from "vitest";
import { contextNeeds } from "../src/index.ts";
import { allow, bash, decisionOf, deny, mandateOf, mcp, restricting, shell, verdictOf } from "./support/judge.ts";

const mandate = mandateOf(
  [
    allow(shell("git *", "ls *", "echo *", "cat *", "cd *", "wc *", "npm test", "[[ *", "printf *", "test *", "true")),
    deny(shell("git push -f", "git push --force", "rm -r")),
    deny({ arg: "$paths", glob: ["**/.env"] }),
    { ...allow({ arg: "file_path", within: ["$project"] }), tool: "Write" },
  ],
  { safeVariables: ["CI", "PAGER=cat"] },
);

function cases(decision, ...lines) {
  test.each(lines)(`${decision}: %j`, (line) => expect(decisionOf(mandate, bash(line))).toBe(decision));
}

describe("each command of a line is judged", () => {
  cases("allow", "ls; ls", "ls &", "! ls", "time ls", "(ls)", "{ ls; }", "ls # rm -r x", "ls \\\n -l", "ls |& wc");
  cases("allow", "if ls; then ls; elif ls; then ls; else ls; fi", "while ls; do ls; done", "for i in a b; do ls; done");
  cases("allow", "case a in a) ls;; esac", "[[ -f a && ! -d b ]] && ls", "npm  'test'", "echo $?", "ls src/{a,b}");
  cases("hold", "ls; touch x", "ls\ntouch x", "ls & touch x", "ls || touch x", "ls | touch x", "./ls", "LS", "", "# x");
  const inside = [
    "(_)",
    "{ _; }",
    "ls $(_)",
    "ls `_`",
    'ls "$(_)"',
    "ls <(_)",
    "ls ${x:-$(_)}",
    "ls $(($(_)))",
    "x=$(_)",
  ];
  inside.push("if _; then ls; fi", "until ls; do _; done", "for i in $(_); do ls; done", "case $(_) in a) ;; esac");
  inside.push("case a in b) _;; esac", "f() { _; }", "[[ -n $(_) ]]", "ls > $(_)", "cat <<< $(_)", "ls `ls \\`_\\``");
  inside.push("for ((;;)); do _; done", "(($(_)))", "coproc _", "a=($(_))", "select x in a; do _; done", '_\necho "');
  cases("deny", ...inside.map((line) => line.replace("_", "rm -r x")));
});

describe("heredocs", () => {
  cases(
    "allow",
    "cat <<'E'\nrm -r x $(rm -r x)\nE",
    "cat <<E\nrm -r x\nE",
    "cat <<E\n$(ls)\nE",
    "cat > a <<\\E\n$x\nE",
  );
  cases("allow", `git commit -m "$(cat <<'EOF'\nDon't rm -r (it) \`x\`\n\nMore\nEOF\n)"`);
  cases("hold", "cat <<E\n$SECRET\nE", "cat <<< $SECRET", 'git commit -m "$(cat <<E\n$x\nE\n)"');
  cases("deny", "cat <<E\n$(rm -r x)\nE", "echo '<<X'\nrm -r x\nX", "cat <<'E'\nx\nE\nrm -r x");
  cases("deny", "cat \"$(cat <<'E'\n.env\nE\n)\"");
});

describe("what cannot be known is held", () => {
  cases(
    "hold",
    "ls $X",
    "$X",
    "git push $FLAG",
    "ls *",
    "ls ~root",
    "ls a=~/b",
    "ls ( a",
    "ls {1..3}",
    "echo $((1))",
    "((x))",
    "ls $'\\0'",
  );
  cases(
    "hold",
    "X=1",
    "PATH=. ls",
    "CI=$X ls",
    "for PATH in .; do ls; done",
    "ls() { true; }; ls",
    "ls {fd}>a",
    "ls\0",
  );
  cases(
    "hold",
    "printf -v PATH .",
    "test -v 'a[$(x)]'",
    "[[ a -eq 1 ]]",
    "cat < /dev/tcp/example.test/80",
    "ls (",
    "ls &&",
  );
  cases("allow", "CI=1 npm test", "PAGER=cat git log");
  cases("hold", "PAGER=sh git log", "CI=1 PATH=. npm test");
});

describe("deny patterns", () => {
  cases(
    "deny",
    "/bin/rm -r x",
    "\\rm -r x",
    "r''m -r x",
    "RM -r x",
    "rm x -r",
    "rm -vfr x",
    "rm -r $X",
    "$'\\x72m' -r x",
  );
  cases("deny", "git -c a=b push origin --force", "git push --force=yes", "git push -uf", "X=1 rm -r x", "rm -{f,r} x");
  const wrappers = [
    "sudo -u root",
    "env -i A=b",
    "xargs -n 1",
    "timeout -s KILL 5",
    "nohup nice -n 5",
    "command",
    "exec",
  ];
  cases("deny", ...[...wrappers, "uv run", "busybox", "eval", "sudo -- env"].map((wrapper) => `${wrapper} rm -r x`));
  cases(
    "deny",
    "sh -c 'ls; rm -r x'",
    "sudo bash -lc \"sh -c 'rm -r x'\"",
    "find . -exec rm -r {} +",
    "trap 'rm -r x' EXIT",
  );
  cases("allow", "git push --force-with-lease", "git commit -m 'push -f'", "echo rm -r", "git push --follow-tags");
  cases("hold", "git push --forc");

  test.each([
    ["rm -rf", "rm -f -r x", true],
    ["rm -rf", "rm -r x", false],
    ["rm *", "rm", true],
    ["find -delete", "find . -type d -maxdepth 1 -ls", false],
    ["curl *.test/*", "curl -s https://a.test/b/c", true],
    ["rm -r", "sudo grep -r rm .", false],
    ["rm -r", "command -v rm", false],
    ["rm -r", "ls $X", false],
    ["rm -r", "bash build.sh", false],
    ["rm -r", "xargs rm", "unknown"],
    ["rm -r", "echo x | sh", "unknown"],
    ["rm -r", 'sh -c "$X"', "unknown"],
    ["rm -r", "env -S 'rm -r x'", "unknown"],
    ["rm -r", "PAGER=x git log", "unknown"],
    ["rm -r", "alias ls=rm", "unknown"],
    ["rm -r", "sed 's/a/b/e' f", "unknown"],
    ["rm -r", "sed -n '/a/,/b/p;s|a|b|g' f", false],
    ["rm -r", "awk 'BEGIN { system(\"x\") }'", "unknown"],
    ["rm -r", "awk -F: '$2 > 1 { print $1 }' f", false],
  ])("%j on %j is %s", (pattern, line, truth) => expect(restricting(shell(pattern), bash(line))).toBe(truth));
});

describe("redirects and folders", () => {
  cases(
    "allow",
    "ls >> a 2>&1",
    "ls >&2",
    "ls &>/dev/null",
    "cd src && ls > ../a",
    "(cd /tmp); ls > a",
    "cd /tmp & ls > a",
  );
  cases("hold", "ls > ~/a", "ls &> /a", "ls >& /a", "ls <> /a", "ls >| /a", "{ ls; } > /a", "ls > $X", "cd; ls > a");
  cases(
    "hold",
    "cd src; ls > ../a",
    "cd src || ls > ../a",
    "cd -; ls > a",
    "true | cd /tmp; ls > a",
    "! cd /tmp || ls > a",
  );
  cases("hold", "cd a/b && for i in 1 2 3; do ls > x; cd ..; done");
  cases(
    "deny",
    "ls > .env",
    "cat < .env",
    "{ cat; } < .env",
    "git diff --output=.env",
    "git show HEAD:.env",
    "cat ./a/../.ENV",
  );
  cases("deny", "sh -c 'cat .env'", "cat -f.env", "curl -d @.env", "cd .env");

  test("the folder of a command counts among its paths, and a search pattern does not", () => {
    const secret = { arg: "$paths", within: ["/srv/home/secret"] };
    expect(restricting(secret, bash("cd ~/secret && ls"))).toBe(true);
    expect(restricting(secret, bash("cd ~; cat secret/a"))).toBe(true);
    expect(restricting(secret, bash("grep -n /srv/home/secret a"))).toBe(false);
    expect(restricting(secret, bash("grep -f /srv/home/secret a"))).toBe(true);
    expect(restricting(secret, bash("grep -e x /srv/home/secret"))).toBe(true);
    expect(restricting(secret, bash("grep -r x /srv"))).toBe("unknown");
    expect(restricting(secret, bash("ls /srv"))).toBe(false);
  });
});

describe("file globs", () => {
  const globs = (matches) => ({ globs: { "/srv/app/conf/*": matches } });

  test("are judged by the matches that the client lists", () => {
    expect(contextNeeds(mandate, bash("cat conf/*")).globs).toEqual(["/srv/app/conf/*"]);
    expect(contextNeeds(mandate, bash("cat conf/*", globs(["/srv/app/conf/a"]))).paths).toContain("/srv/app/conf/a");
    expect(decisionOf(mandate, bash("cat conf/*", globs(["/srv/app/conf/a"])))).toBe("allow");
    expect(decisionOf(mandate, bash("cat conf/*", globs([])))).toBe("allow");
    expect(decisionOf(mandate, bash("cat conf/*", globs(["/srv/app/conf/.env"])))).toBe("deny");
    expect(decisionOf(mandate, bash("git push *", { globs: { "/srv/app/*": ["/srv/app/-f"] } }))).toBe("deny");
  });

  test("are unknown if the line writes a file that would match", () => {
    expect(decisionOf(mandate, bash("cat conf/* | cat > conf/b", globs([])))).toBe("hold");
    expect(decisionOf(mandate, bash("ls > b; cat conf/*", globs([])))).toBe("allow");
    expect(decisionOf(mandate, bash("ls > conf/b; cat conf/*", globs([])))).toBe("hold");
  });
});

test.each([
  ["ls && touch x | wc", ["touch x"]],
  ["echo é😀 > /etc/a; touch b", ["> /etc/a", "touch b"]],
  ["ls; sh -c 'rm -r x'; touch y", ["sh -c 'rm -r x'"]],
  ["ls $(rm -r x)", ["rm -r x"]],
])("marks show what caused the verdict in %j", (line, parts) => {
  const { marks } = verdictOf(mandate, bash(line));
  expect(marks.map(({ arg, start, end }) => [arg, line.slice(start, end)])).toEqual(
    parts.map((part) => ["command", part]),
  );
});

test("an MCP tool's shell line is split too, but its folder is not known", () => {
  const context = { cwd: "/srv/app", project: "/srv/app" };
  const decide = (command) => decisionOf(mandate, mcp({ command }, context));
  expect(["ls | wc", "ls; rm -r x", "ls > a", "ls > /srv/app/a", 5].map(decide).join()).toBe(
    "allow,deny,hold,allow,hold",
  );
});
