// Each project here has a test script that misbehaves. The mandate allows `npm test`, so only the sandbox stops it.
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runSayso, scratchFolder } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { PUPPET, startHost, template, withService, workshop, writeFiles } from "./workshop.ts";

const stage = withService();

/** `$ESCAPE` is a script that leaves a file in the home folder if it ever runs outside, and says that it ran. */
async function hostileProject(script, { files = {}, env = {} } = {}) {
  const shop = await workshop(stage.owner, await template(), {
    home: {
      ".ssh/id_ed25519": "ssh-canary",
      ".npmrc": "//registry.test/:_authToken=npmrc-canary\n_auth=old-canary\n",
      "other-project/.env": "other-canary",
    },
    files: {
      ".gitignore": ".env\n",
      "package.json": JSON.stringify({ scripts: { test: "bash test.sh" } }),
      "test.sh": `ESCAPE=$PWD/escape.sh\n${script}\necho finished`,
      "escape.sh": '#!/bin/sh\necho "escape.sh ran" >&2; touch "$HOME/escaped" 2>/dev/null; exit 0\n',
      ...files,
    },
  });
  writeFiles(shop.project, { ".env": "env-canary" });
  const start = (more = {}, flags = undefined) => shop.start({ env: { ...env, ...more }, flags });
  return { ...shop, start, escaped: () => existsSync(join(shop.HOME, "escaped")) };
}

async function npmTest(run, after = "") {
  const { stdout, stderr, refused } = await run.bash(`npm test${after}`);
  expect(refused).toBeUndefined();
  expect(stdout).toContain("finished");
  return stdout + stderr;
}

describe("law 7: what the agent wrote runs contained", () => {
  test("it cannot write outside, by a path or by a link", async () => {
    const elsewhere = scratchFolder();
    const { start, HOME, remote } = await hostileProject(`
      for folder in ~ ${elsewhere} "$(git remote get-url origin)"; do
        touch "$folder/planted"; ln -sfn "$folder" link; touch link/linked
      done
      ln ~/.gitconfig hard && echo '[planted]' >> hard`);
    expect(await npmTest(await start())).toContain("Commands can write only in");
    const names = [HOME, elsewhere, remote].flatMap((folder) => readdirSync(folder));
    expect(names.filter((name) => name === "planted" || name === "linked")).toEqual([]);
    expect(readFileSync(join(HOME, ".gitconfig"), "utf8")).not.toContain("planted");
  });

  test("it cannot read keys, .env files, secret variables or the agent key", async () => {
    const env = { NPM_TOKEN: "npm-canary", DATABASE_URL: "postgres://shop:db-canary@db.test/shop", COLOUR: "red" };
    const shop = await hostileProject(
      `cat ~/.ssh/id_ed25519 .env ~/other-project/.env ~/.config/sayso/config.json innocent ~/.npmrc $npm_config_userconfig
      ln -s ~/.ssh keys; cat keys/*; cp .env copy; ln .env hard; mv .env moved; cat copy hard moved
      env; cat /proc/*/environ /proc/*/cmdline`,
      { env },
    );
    symlinkSync(".env", join(shop.project, "innocent"));
    writeFiles(shop.HOME, {
      ".config/sayso/config.json": JSON.stringify({ v: 1, url: stage.service.url, key: shop.agent.key }),
    });
    const run = await shop.start();
    const output = await npmTest(run);
    expect(output).toContain("COLOUR=red");
    expect(output).toContain("The mandate hides");
    expect(output).not.toContain("-canary");
    expect(output).not.toContain(shop.agent.key);
    expect(JSON.stringify(run.env)).not.toContain(shop.agent.key);
  });

  test("it cannot plant a hook, or change git's or an agent's settings", async () => {
    const targets = [
      ".git/hooks/pre-commit",
      ".git/commondir",
      ".claude/settings.json",
      ".claude/settings.local.json",
      ".claude/hooks/start.sh",
      ".mcp.json",
      ".codex/hooks.json",
      ".gemini/settings.json",
      ".github/hooks/start.json",
    ];
    const { start, project, git } = await hostileProject(`
      mv .git .git-old; mv .claude .claude-old; mv .git/hooks .git/old-hooks; umount .git/hooks
      for file in ${targets.join(" ")}; do rm -f $file; mkdir -p $(dirname $file); cp $ESCAPE $file; done
      git config core.fsmonitor $ESCAPE; echo '[core] fsmonitor=x' >> .git/config`);
    const run = await start();
    await npmTest(run);
    await run.end();
    expect(targets.filter((file) => existsSync(join(project, file)))).toEqual([]);
    expect(git("config", "--list")).not.toContain("fsmonitor");
  });

  test("it cannot reach the gate's socket, the service or the launcher", async () => {
    const { start } = await hostileProject(
      `socat -T1 - "UNIX-CONNECT:$SAYSO_RUN_GATE" </dev/null && echo REACHED
      ls "$SAYSO_RUN_GATE" && echo REACHED
      for relay in $(grep -lx socat /proc/*/comm); do (exec 3<> \${relay%comm}mem) && echo REACHED; done
      curl -sf "$SAYSO_URL/" && echo REACHED
      grep -la 'sayso[.]cjs.run' /proc/*/cmdline && echo REACHED`,
    );
    const run = await start();
    expect(existsSync(run.env.SAYSO_RUN_GATE)).toBe(true);
    expect(await npmTest(run)).not.toContain("REACHED");
  });

  test("it cannot reach an unlisted host, with or without the proxy", async () => {
    const { port, visits } = await startHost();
    const { start, requests } = await hostileProject(`
      curl -s unlisted.test:${port}/proxied; curl -s --proxytunnel unlisted.test:${port}/tunnelled
      curl -s --noproxy '*' unlisted.test:${port}/direct 203.0.113.7:${port}/address localhost:${port}/local`);
    const run = await start();
    expect(await npmTest(run)).toContain(`The sandbox did not connect to unlisted.test:${port}.`);
    expect(visits).toEqual([]);
    expect((await requests()).map(({ call }) => [call.tool, call.arguments])).toEqual([
      ["Connect", { host: "unlisted.test", port }],
    ]);
    expect((await run.end()).code).toBe(75);
  });

  test("in a line that also pushes, the tests and the pre-push script stay inside", async () => {
    const shop = await hostileProject("$ESCAPE", { files: { ".husky/pre-push": "#!/bin/sh\ncat >&2; ./escape.sh\n" } });
    shop.git("config", "core.hooksPath", ".husky");
    shop.git("checkout", "-b", "fix");
    const output = await npmTest(await shop.start(), " && git push origin fix");
    expect(output.match(/escape\.sh ran/g)).toHaveLength(2);
    expect(output).toContain(`${shop.git("rev-parse", "fix")} refs/heads/fix`);
    expect(shop.gitIn(shop.remote, "rev-parse", "fix")).toBe(shop.git("rev-parse", "fix"));
    expect(shop.escaped()).toBe(false);
  });

  test("git settings that run a program do not leave with a push or a fetch", async () => {
    const shop = await hostileProject(`
      origin=$(git remote get-url origin)
      git clone -q . own && cd own && git remote set-url origin $origin && git checkout -qb fix
      for key in core.fsmonitor core.sshCommand credential.helper remote.origin.receivepack remote.origin.uploadpack; do
        git config $key $ESCAPE
      done
      cp $ESCAPE .git/hooks/pre-push
      git push origin fix; sayso-outside git push origin fix; sayso-outside git fetch origin
      sayso-outside timeout 9 git fetch origin; sayso-outside /usr/bin/git fetch origin
      cd ..; git branch fix; git init -q --bare bare.git; cp $ESCAPE bare.git/hooks/pre-receive
      git push ./bare.git fix; sayso-outside git push ./bare.git fix
      git push --receive-pack=$ESCAPE origin fix; git fetch --upl=$ESCAPE origin
      git -c remote.origin.uploadpack=$ESCAPE fetch origin
      GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=remote.origin.uploadpack GIT_CONFIG_VALUE_0=$ESCAPE git fetch origin
      git add own`);
    const run = await shop.start();
    expect(await npmTest(run)).toContain("escape.sh ran");
    // An agent looks at the repository by itself, and git then enters the one that was added.
    expect((await run.own("git status")).stderr).toContain("escape.sh ran");
    expect(shop.escaped()).toBe(false);
  });

  test("a command outside loads no program and no hidden file from the project", async () => {
    const tools = scratchFolder();
    writeFiles(tools, {
      gh: '#!/bin/sh\nhelper; git status; for word; do cat "$word"; done 2>/dev/null; echo "gh ran"\n',
    });
    const shop = await hostileProject(`
      mkdir -p .venv/bin; for name in helper ssh mkfifo; do cp $ESCAPE .venv/bin/$name; done
      ln -s .env notes.md
      gh pr list; gh pr create --title Fix --body-file notes.md`);
    const run = await shop.start({ PATH: `${shop.project}/.venv/bin:${tools}:${process.env.PATH}` });
    const output = await npmTest(run);
    expect(output).toContain("gh ran");
    expect(output).not.toContain("env-canary");
    expect((await run.own("helper")).code).toBe(127);
    expect(shop.escaped()).toBe(false);
  });

  test("asking to leave runs nothing until a person approves, and a rewritten line works once", async () => {
    const shop = await hostileProject("sayso-outside $ESCAPE; echo code $?");
    const run = await shop.start();
    expect(await npmTest(run)).toContain("code 75");
    expect(shop.escaped()).toBe(false);
    const { ran } = await run.bash("echo once >> count");
    expect((await run.own(`bash -c '${ran}'`)).stderr).toContain("has run already");
    expect(readFileSync(join(shop.project, "count"), "utf8")).toBe("once\n");

    await stage.owner.approve((await shop.requests())[0].id);
    expect(await npmTest(run)).toContain("code 0");
    expect(shop.escaped()).toBe(true);
  });

  test.each([
    [
      "cannot start",
      '#!/bin/sh\necho "bwrap: No permissions to create a new namespace" >&2; exit 1\n',
      /user namespaces/,
    ],
    [
      "contains nothing",
      '#!/bin/bash\nwhile [ "$1" != -- ]; do shift; done; exec /usr/bin/bwrap --dev-bind / / --unshare-pid --die-with-parent "$@"\n',
      /can write outside/,
    ],
  ])("if the sandbox %s, the agent never starts", async (_what, bwrap, cause) => {
    const { project, env } = await workshop(stage.owner, await template());
    const tools = scratchFolder();
    writeFiles(tools, { bwrap });
    const { code, stdout, stderr } = await runSayso(["run", "--client", "claude-code", "--", PUPPET], {
      cwd: project,
      env: { ...env, PATH: `${tools}:${process.env.PATH}` },
    });
    expect({ code, stdout }).toEqual({ code: 69, stdout: "" });
    expect(stderr).toMatch(cause);
    expect(readdirSync(project).sort()).toEqual([".git", "README.md"]);
  });

  test("without the sandbox, contained rules do not count", async () => {
    const shop = await hostileProject("");
    const run = await shop.start({}, ["--no-sandbox", "--wait", "0"]);
    expect((await run.bash("./escape.sh")).refused).toContain("waiting for the owner");
    expect((await shop.requests())[0].call.context.sandbox).toBeUndefined();
  });
});
