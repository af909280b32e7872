import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { startHost, template, withService, workshop, writeFiles } from "./workshop.ts";

const stage = withService();
const PATIENT = { flags: ["--wait", "40"] };

async function succeeds(run, line) {
  const result = await run.bash(line);
  expect(result, `${line}\n${result.refused ?? result.stderr}`).toMatchObject({ code: 0 });
  return result.stdout.trim();
}

describe("git", () => {
  test("pushes a branch, fetches and pulls with no question", async () => {
    const { start, remote, git, gitIn, requests } = await workshop(stage.owner, await template());
    const colleague = scratchFolder();
    gitIn(colleague, "clone", remote, ".");
    const run = await start();
    await succeeds(
      run,
      "git checkout -b fix && echo 1 > a && git add -A && git commit -m One && git push -u origin fix",
    );
    await succeeds(run, "mkdir src && cd src && echo 2 > b && git add -A && git commit -m Two && git -C .. push");
    expect(gitIn(remote, "log", "--format=%s", "fix")).toBe("Two\nOne\nStart");
    expect(await succeeds(run, "git status -sb")).toBe("## fix...origin/fix");

    writeFiles(colleague, { c: "3" });
    for (const words of ["add -A", "commit -m Theirs", "tag v1", "push origin main main:topic v1"])
      gitIn(colleague, ...words.split(" "));
    expect(await succeeds(run, "git fetch && git log -1 --format=%s origin/main && git tag")).toBe("Theirs\nv1");
    await succeeds(run, "git fetch origin topic:topic && git rev-parse FETCH_HEAD topic && git ls-remote origin");
    await succeeds(run, "git pull --rebase origin main");
    expect(git("log", "--format=%s")).toBe("Two\nOne\nTheirs\nStart");
    await succeeds(run, "git checkout main && git pull --ff-only && test -f c");

    expect(await requests()).toEqual([]);
    expect((await run.end()).code).toBe(0);
    expect(git("rev-parse", "--abbrev-ref", "fix@{upstream}")).toBe("origin/fix");
    git("fsck");
  });

  test("deepens a shallow checkout", async () => {
    const { start, remote, git, gitIn } = await workshop(stage.owner, await template());
    git("commit", "--allow-empty", "-m", "Second");
    git("push");
    const cwd = scratchFolder();
    gitIn(cwd, "clone", "--depth=1", `file://${remote}`, ".");
    const run = await start({ cwd });
    expect(await succeeds(run, "git fetch --unshallow && git log --format=%s")).toBe("Second\nStart");
  });

  test("a failing pre-push script stops the push", async () => {
    const { start, project, remote, gitIn } = await workshop(stage.owner, await template());
    writeFiles(project, { ".git/hooks/pre-push": "#!/bin/sh\nexit 1\n" });
    expect((await (await start()).bash("git push origin main:fix")).code).toBe(1);
    expect(gitIn(remote, "branch", "--list", "fix")).toBe("");
  });

  test("a push to the default branch asks once, and sends the commit that was shown", async () => {
    const { start, remote, git, gitIn, waitingRequest, requests } = await workshop(stage.owner, await template());
    const run = await start(PATIENT);
    await succeeds(run, "echo 1 > a && git add -A && git commit -m Fix");
    const pushing = succeeds(run, "git push origin main");
    const request = await waitingRequest();
    expect(request.outside).toEqual(["git push origin main"]);
    await stage.owner.approve(request.id);
    await pushing;
    expect(gitIn(remote, "rev-parse", "main")).toBe(git("rev-parse", "main"));
    expect(git("rev-parse", "origin/main")).toBe(git("rev-parse", "main"));
    expect(await requests()).toEqual([]);
  });

  test("a script cannot slip another commit into an approved line", async () => {
    const files = { "check.sh": "#!/bin/sh\ngit commit --allow-empty -m Unseen\n" };
    const { start, remote, gitIn, requests } = await workshop(stage.owner, await template(), { files });
    const run = await start();
    await succeeds(run, "git commit --allow-empty -m Seen");
    await run.bash("./check.sh && git push origin main");
    await stage.owner.approve((await requests())[0].id);
    expect(await run.bash("./check.sh && git push origin main")).not.toHaveProperty("refused");
    expect(gitIn(remote, "log", "--format=%s", "main")).not.toContain("Unseen");
  });

  test("a test suite's own repositories stay inside, with no question", async () => {
    const script =
      "#!/bin/sh\ncd $(mktemp -d); git init --bare a; git clone a b; cd b; git commit --allow-empty -m x; git push origin HEAD:main\n";
    const { start, requests } = await workshop(stage.owner, await template(), { files: { "test.sh": script } });
    await succeeds(await start(), "./test.sh");
    expect(await requests()).toEqual([]);
  });
});

describe("other programs", () => {
  const TOOLS = {
    gh: '#!/bin/sh\necho "$GH_TOKEN $(git branch --show-current) $1 $2"; [ "$5" != --body-file ] || cat "$6"\n',
    npm: '#!/bin/sh\necho "$NPM_TOKEN $*"\n',
  };
  function withTools() {
    const tools = scratchFolder();
    writeFiles(tools, TOOLS);
    return { PATH: `${tools}:${process.env.PATH}`, GH_TOKEN: "signed-in", NPM_TOKEN: "signed-in" };
  }

  test("gh has the user's sign-in, the branch and the text that it is given", async () => {
    const run = await (await workshop(stage.owner, await template())).start({ env: withTools() });
    expect(await succeeds(run, "gh pr checks | tr a-z A-Z")).toBe("SIGNED-IN MAIN PR CHECKS");
    const create = "gh pr create --title Fix --body-file";
    expect(await succeeds(run, `echo Filed > /tmp/body.md; ${create} /tmp/body.md`)).toContain("\nFiled");
    expect(await succeeds(run, `echo Piped | ${create} -`)).toContain("\nPiped");
    expect((await run.bash("gh pr merge 7")).refused).toContain("waiting for the owner");
  });

  test("of an approved line, only the command that the card named leaves", async () => {
    const files = { "package.json": JSON.stringify({ name: "shop", version: "1.0.0" }) };
    const { start, waitingRequest } = await workshop(stage.owner, await template(), { files });
    const run = await start({ ...PATIENT, env: withTools() });
    const publishing = succeeds(run, 'echo "[$NPM_TOKEN]" && npm publish');
    await stage.owner.approve((await waitingRequest()).id);
    expect(await publishing).toBe("[]\nsigned-in publish");
  });

  test("sayso-outside runs a command once a person approves, and tells of a denial", async () => {
    const { start, HOME, waitingRequest } = await workshop(stage.owner, await template(), {
      files: { "setup.sh": '#!/bin/sh\necho ran >> "$HOME/setup"; exit 4\n' },
    });
    const run = await start(PATIENT);
    const denied = run.bash("sayso-outside ./setup.sh --all");
    await stage.owner.deny((await waitingRequest()).id, "Not all of it");
    expect(await denied).toMatchObject({ code: 77, stderr: expect.stringContaining("Not all of it") });
    expect(existsSync(join(HOME, "setup"))).toBe(false);

    const approved = run.bash("sayso-outside ./setup.sh");
    await stage.owner.approve((await waitingRequest()).id);
    expect((await approved).code).toBe(4);
    expect(readFileSync(join(HOME, "setup"), "utf8")).toBe("ran\n");
    expect((await run.end()).code).toBe(0);
  });
});

test("a connection to an unlisted host waits, and an approval opens it for that command", async () => {
  const { port, visits } = await startHost();
  const files = {
    "fetch.sh": `#!/bin/sh\ncurl -sf unlisted.test:${port}/$1 & curl -sf unlisted.test:${port}/$1; wait $!\n`,
  };
  const { start, waitingRequest, requests } = await workshop(stage.owner, await template(), { files });
  const run = await start(PATIENT);
  const first = succeeds(run, "./fetch.sh one && ./fetch.sh two");
  const request = await waitingRequest();
  expect(visits).toEqual([]);
  await stage.owner.approve(request.id);
  await first;
  expect(await requests()).toEqual([]);

  const second = run.bash("./fetch.sh three");
  await stage.owner.deny((await waitingRequest()).id, "Use the mirror");
  expect((await second).stderr).toContain("Use the mirror");
  expect(visits.map((visit) => visit.split("/")[1])).toEqual(["one", "one", "two", "two"]);
});
